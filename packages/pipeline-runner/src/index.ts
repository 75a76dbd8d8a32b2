export { findLandedTasks, type LandedTask } from './landed-tasks.ts';
export { openPipeline } from './open-pipeline.ts';
export type { BaseCheck, Pipeline, PipelineOptions, ProjectMerge, TaskRunOptions } from './pipeline-types.ts';
export { runWorkerPool, type WorkerPoolOptions, type WorkerPoolResult } from './worker-pool.ts';
export { providerPool, Shift, type ShiftStop } from './shift.ts';
export { codeBlock, codeSpan, plainLine } from './markdown.ts';
export { subjectOf } from './landed-tasks.ts';
export { landBranch, type BranchLanding } from './land-branch.ts';
