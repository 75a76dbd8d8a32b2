export { catchUp } from './merge/catch-up.ts';
export { findCheckout, type Checkout } from './git/checkout.ts';
export { hasCommitHooks } from './commit/commit-hooks.ts';
export {
  commitPaths,
  commitPathsPlan,
  findCommit,
  listDirtyPaths,
  listDirtyPathsPlan,
} from './commit/commit-paths.ts';
export { commitWork, type CommitRules } from './commit/commit-work.ts';
export { SharedFiles, taskExchange, worktreeExchange, type StrayChanges } from './remote/file-exchanges.ts';
export { GitRemote } from './remote/git-remote.ts';
export { openWorkerWorktree, type WorkerWorktree } from './remote/worker-worktree.ts';
export { setUpInUse, type WorktreeSetUp } from './worktree/set-up.ts';
export { watchGitState } from './git/watch-git-state.ts';
export { wasInterrupted, withoutRepositoryVariables, type GitSite } from './git/git.ts';
export { localAdditionTest } from './commit/keep.ts';
export { listKeptRefs } from './commit/kept-refs.ts';
export { adoptLanding, landByMerge, landOnBranch, recordNoChange, recordLanding } from './merge/land.ts';
export { lastMergeOf, type Merge } from './merge/last-merge.ts';
export { draftMerge, findUnmergedMarks } from './merge/merge-branch.ts';
export { MergeQueue, type Publish } from './merge/merge-queue.ts';
export { mergeTexts } from './merge/merge-texts.ts';
export { listPaths, pathMatcher, type PathMatcher } from './commit/path-matcher.ts';
export {
  adoptTaskWorktree,
  clearTaskWorktree,
  describeTip,
  openTrialWorktree,
  prepareTaskWorktree,
} from './worktree/prepare.ts';
export { refuseProtected } from './commit/protection.ts';
export { foreseeRefusal } from './publish/publish.ts';
export { readDiff } from './git/read-diff.ts';
export type { Records } from './commit/record-commits.ts';
export { openRepository, type Repository } from './git/repository.ts';
export { openScratchWorktree, type ScratchWorktree } from './worktree/scratch-worktree.ts';
export { settleAfterChecks } from './commit/settle-after-checks.ts';
export {
  absorbChanges,
  hasSnapshot,
  listUndone,
  readFileAt,
  snapshotFiles,
  summarizeChanges,
} from './git/snapshots.ts';
export { findLandings, type TaskMark } from './merge/task-marks.ts';
export {
  baseOf,
  checkoutOf,
  committedWork,
  handOver,
  recoverTaskWorktree,
  restoreWork,
  type TaskWorktree,
} from './worktree/task-worktree.ts';
export { discardWorktree, moveWorktree, resetWorktree } from './worktree/git-worktrees.ts';
export { runPlan, runPlanSync, type GitPlan } from './git/git-plan.ts';
