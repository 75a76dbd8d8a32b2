export { catchUp } from './catch-up.ts';
export { findCheckout, type Checkout } from './checkout.ts';
export { hasCommitHooks } from './commit-hooks.ts';
export {
  commitPaths,
  commitPathsPlan,
  findCommit,
  listDirtyPaths,
  listDirtyPathsPlan,
} from './commit-paths.ts';
export { commitWork, type CommitRules } from './commit-work.ts';
export { SharedFiles, taskExchange, worktreeExchange, type StrayChanges } from './exchange/file-exchanges.ts';
export { GitRemote } from './exchange/git-remote.ts';
export { lendWorktree, type LentWorktree } from './exchange/lent-worktree.ts';
export { setUpInUse, type WorktreeSetUp } from './furnish.ts';
export { watchGitState } from './git-state.ts';
export { wasInterrupted, withoutRepositoryVariables, type GitSite } from './git.ts';
export { localAdditionTest } from './keep.ts';
export { listKeptRefs } from './kept-refs.ts';
export { adoptLanding, landByMerge, landOnBranch, passOver, recordLanding } from './land.ts';
export { lastMergeOf, type Merge } from './last-merge.ts';
export { draftMerge, findUnmergedMarks } from './merge-branch.ts';
export { MergeQueue, type Publish } from './merge-queue.ts';
export { mergeTexts } from './merge-texts.ts';
export { listPaths, pathMatcher, type PathMatcher } from './path-matcher.ts';
export {
  adoptTaskWorktree,
  clearTaskWorktree,
  describeTip,
  openTrialWorktree,
  prepareTaskWorktree,
} from './prepare-workspace.ts';
export { refuseProtected } from './protection.ts';
export { foreseeRefusal } from './publish.ts';
export { readDiff } from './read-diff.ts';
export type { Records } from './record-commits.ts';
export { openRepository, type Repository } from './repository.ts';
export { openScratchWorktree, type ScratchWorktree } from './scratch-worktree.ts';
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
  checkoutOf,
  committedWork,
  handOver,
  recoverTaskWorktree,
  restoreWork,
  type TaskWorktree,
} from './workspace.ts';
export { discardWorktree, moveWorktree, resetWorktree } from './worktrees.ts';
export { runPlan, runPlanSync, type GitPlan } from './git-plan.ts';
