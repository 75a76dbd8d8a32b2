// For Tasuki's other packages only. Any release may change it.
export { EventLog, stamped } from './event-log.ts';
export { JournalWriter } from './journal-writer.ts';
export { listTaskRuns, type TaskRunListing } from './list-task-runs.ts';
export { ScheduleEventLog } from './schedule-event-log.ts';
export { newTaskRunId, TaskFolder, taskKey } from './task-folder.ts';
export { newWorkflowRunId, WorkflowFolder } from './workflow-folder.ts';
export {
  describeWorkflowRun,
  listWorkflowRuns,
  writeSummary,
  type WorkflowRunListing,
} from './workflow-summaries.ts';
