export { newCheckpoint, withPolicy, type RunPlan, type StagePolicy } from './new-checkpoint.ts';
export {
  allowedTransitions,
  currentObstacle,
  currentWait,
  hasRepairLeft,
  holdIn,
  nextStage,
  openFeedback,
  type WorkStage,
} from './next-stage.ts';
export { normalizeCheckpoint } from './normalize-checkpoint.ts';
export { reduce, type Fact, type Transition } from './reduce.ts';
export { beginStage, endStage, resumeCheckpoint, withDemands, type StageEnd } from './stages.ts';
export {
  openLaunchOf,
  repositoriesOf,
  snapshotsOf,
  treesOf,
  withRepositories,
  withWorktrees,
  worktreesOf,
} from './workspace-state.ts';
export { taskStatus, type TaskFacts, type TaskStatusName } from './task-status.ts';
