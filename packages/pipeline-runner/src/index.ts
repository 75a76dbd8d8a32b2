export { findLandedTasks, type LandedTask } from './landed-tasks.ts';
export { openPipeline } from './open-pipeline.ts';
export type { BaseCheck, Pipeline, PipelineOptions, ProjectMerge, TaskRunOptions } from './pipeline-types.ts';

// Running many tasks, within limits
export {
  RunSupervisor,
  type ReachedLimit,
  type RunSupervised,
  type SupervisedCall,
  type SupervisorLimits,
  type SupervisorOptions,
} from './supervisor/index.ts';
export {
  prepareRun,
  RUN_OPTIONS,
  supervisorFor,
  type PreparedRun,
  type RunOptions,
} from './supervisor/prepare-run.ts';
export { runTasks, type TasksReport } from './supervisor/run-tasks.ts';
export {
  singleTask,
  type ClaimedTask,
  type OfferedTask,
  type SourceSummary,
  type TaskSource,
} from './supervisor/task-source.ts';
export { runWorkerPool, type WorkerPoolOptions, type WorkerPoolResult } from './supervisor/worker-pool.ts';
