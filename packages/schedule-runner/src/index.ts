// The graph, and each task's state
export { Board } from './board/board.ts';
export { makeMove, planMove, type Move, type MoveType } from './board/moves.ts';

// Running tasks
export { previewSchedule, type PlannedTask, type SchedulePreview } from './run/preview.ts';
export { previewInPlace, runInPlace } from './run/run-in-place.ts';
export { runSchedule, type ScheduleReport, type ScheduleRunOptions } from './run/run-schedule.ts';
export { selectTasks } from './run/selection.ts';

// Showing them
export { askForge } from './views/ask-forge.ts';
export { listStatuses, statusOf, statusOfUnlisted, type TaskStatus } from './views/status.ts';
export { refreshDerivedFiles, writeViews } from './views/write-views.ts';

// The locks that all runners on a project share
export { listPools } from './locks/pools.ts';
export { RunLock, type RunClaim, type RunLockHolder } from './locks/run-lock.ts';
