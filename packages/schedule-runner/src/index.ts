export { Board } from './board.ts';
export { makeMove, planMove, type Move, type MoveType } from './moves.ts';
export { previewSchedule, type SchedulePreview } from './preview.ts';
export { runSchedule, type ScheduleReport, type ScheduleRunOptions } from './run-schedule.ts';
export { listStatuses, type TaskStatus } from './status.ts';
export { writeViews } from './views.ts';
export { RunLock, type HeldRunLock, type RunClaim, type RunLockHolder } from './run-lock.ts';
