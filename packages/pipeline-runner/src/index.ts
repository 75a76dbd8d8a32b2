export { findLandedTasks, type LandedTask } from './landed-tasks.ts';
export { openPipeline } from './open-pipeline.ts';
export type { BaseCheck, Pipeline, PipelineOptions, ProjectMerge, TaskRunOptions } from './pipeline-types.ts';
export { runWorkerPool, type WorkerPoolOptions, type WorkerPoolResult } from './supervisor/worker-pool.ts';
