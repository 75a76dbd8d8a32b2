export type { BaseCheck, Pipeline, PipelineOptions, TaskRunOptions } from './pipeline-types.ts';
export { runWorkerPool, type WorkerPoolOptions, type WorkerPoolResult } from './worker-pool.ts';
