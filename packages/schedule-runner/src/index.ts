export { Board } from './board.ts';
export { previewSchedule, type PlannedTask, type SchedulePreview } from './preview.ts';
export { runSchedule, type ScheduleReport, type ScheduleRunOptions } from './run-schedule.ts';
export { listStatuses, type TaskStatus } from './status.ts';
