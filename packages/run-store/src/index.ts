export type { StoredEvent } from './event-log.ts';
export { EventReader } from './event-reader.ts';
export { readJournal, type JournalContent } from './journal-reader.ts';
export { listRuns, viewRun, type RunListing } from './list-runs.ts';
export { RunFold } from './run-fold.ts';
export type { AgentActivity, CallView, RunView, StageView, TaskView, WaitView } from './run-view.ts';
export type { NewScheduleEvent } from './schedule-event-log.ts';
