// For Tasuki's other packages only. Any release may change it.
export { catchUp } from './catch-up.ts';
export { findCheckout, type Checkout } from './checkout.ts';
export { commitPaths, findCommit, listDirtyPaths } from './commit-paths.ts';
export { commitWork, type CommitFault, type CommitRules } from './commit-work.ts';
export { hasCommitHooks } from './commit-hooks.ts';
export {
  SharedFiles,
  workspaceExchange,
  worktreeExchange,
  type StrayChanges,
} from './exchange/file-exchanges.ts';
export { GitRemote } from './exchange/git-remote.ts';
export { lendWorktree, takeBackWorktree, type LentWorktree } from './exchange/lent-worktree.ts';
export { furnishInUse, type Furnishing } from './furnish.ts';
export { watchGitState } from './git-state.ts';
export { wasInterrupted, withoutRepositoryVariables } from './git.ts';
export { localAdditionTest } from './keep.ts';
export { listKeptRefs } from './kept-refs.ts';
export { adoptLanding, landByMerge, landOnBranch, passOver } from './land.ts';
export { lastMergeOf, type Merge } from './last-merge.ts';
export { draftMerge, findUnmergedMarks } from './merge-branch.ts';
export { MergeQueue, type Publish } from './merge-queue.ts';
export { mergeTexts } from './merge-texts.ts';
export { listPaths, pathMatcher, type PathMatcher } from './path-matcher.ts';
export {
  adoptWorkspace,
  clearWorkspace,
  describeTip,
  prepareWorkspace,
  withTrialWorktree,
} from './prepare-workspace.ts';
export { refuseProtected } from './protection.ts';
export { foreseeRefusal } from './publish.ts';
export type { Records } from './record-commits.ts';
export { openRepository, type Repository } from './repository.ts';
export { settleAfterChecks } from './settle-after-checks.ts';
export {
  absorbChanges,
  hasSnapshot,
  listUndone,
  readFileAt,
  snapshotFiles,
  surveyChanges,
} from './survey-changes.ts';
export { findLandings, type TaskMark } from './task-marks.ts';
export {
  baseOf,
  committedWork,
  recoverWorkspace,
  restoreWork,
  unseal,
  worktreeOf,
  type Workspace,
} from './workspace.ts';
