export { readJournal, type JournalContent } from './journal-reader.ts';
export { JournalWriter } from './journal-writer.ts';
export { newWorkflowRunId, WorkflowFolder } from './workflow-folder.ts';
export {
  describeWorkflowRun,
  listWorkflowRuns,
  writeSummary,
  type WorkflowRunListing,
} from './workflow-summaries.ts';
export { newTaskRunId, TaskFolder, taskKey } from './task-folder.ts';
export { ScheduleEventLog, type NewScheduleEvent } from './schedule-event-log.ts';
