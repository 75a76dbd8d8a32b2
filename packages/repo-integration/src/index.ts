export { catchUp } from './catch-up.ts';
export { commitWork, type CommitFault, type CommitRules } from './commit-work.ts';
export type { Furnishing } from './furnish.ts';
export { watchGitState, type GitStateChanges } from './git-state.ts';
export { wasInterrupted, withoutRepositoryVariables } from './git.ts';
export {
  adoptLanding,
  findLandings,
  landByMerge,
  landOnBranch,
  passOver,
  type MarkedCommit,
  type TaskMark,
} from './land.ts';
export { MergeQueue, type Publish } from './merge-queue.ts';
export {
  adoptWorkspace,
  clearWorkspace,
  describeTip,
  prepareWorkspace,
  withTrialWorktree,
} from './prepare-workspace.ts';
export { readDiff } from './read-diff.ts';
export { openRepository, type Repository } from './repository.ts';
export { openScratchWorktree, type ScratchWorktree } from './scratch-worktree.ts';
export { settleAfterChecks } from './settle-after-checks.ts';
export {
  baseOf,
  committedWork,
  recoverWorkspace,
  restoreWork,
  unseal,
  worktreeOf,
  type Workspace,
} from './workspace.ts';
export { commitPaths, findCommit, listDirtyPaths } from './commit-paths.ts';
export { mergeTexts } from './merge-texts.ts';
export { listKeptRefs } from './kept-refs.ts';
export { findCheckout, type Checkout } from './checkout.ts';
export { localAdditionTest } from './keep.ts';
export { listPaths, pathMatcher, type PathMatcher } from './path-matcher.ts';
export { refuseProtected } from './protection.ts';
export { foreseeRefusal } from './publish.ts';
export type { Records } from './record-commits.ts';
export { absorbChanges, readFileAt, snapshotFiles, surveyChanges } from './survey-changes.ts';
export { draftMerge, findUnmergedMarks } from './merge-branch.ts';
