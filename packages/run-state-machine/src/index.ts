export { beginStage, endStage, resumeCheckpoint, type StageEnd } from './advance.ts';
export { newCheckpoint, type RunPlan, type StagePolicy } from './new-checkpoint.ts';
export { allowedTransitions, currentObstacle, nextStage, type WorkStage } from './next-stage.ts';
export { normalizeCheckpoint } from './normalize-checkpoint.ts';
