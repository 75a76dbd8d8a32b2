export {
  beginStage,
  endStage,
  recordLaunches,
  reopenStages,
  resumeCheckpoint,
  type StageEnd,
} from './advance.ts';
export { newCheckpoint, withPolicy, type RunPlan, type StagePolicy } from './new-checkpoint.ts';
export {
  allowedTransitions,
  currentObstacle,
  hasRepairLeft,
  nextStage,
  setbackOf,
  type WorkStage,
} from './next-stage.ts';
export { normalizeCheckpoint } from './normalize-checkpoint.ts';
export { taskStatus, type TaskFacts, type TaskStatusName } from './task-status.ts';
