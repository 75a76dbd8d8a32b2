// For Tasuki's other packages only. Any release may change it.
export { refreshDerivedFiles, writeIndex, writeTrack } from './derived-files.ts';
export { makeMove, planMove, type Move, type MoveType } from './moves.ts';
export { listPools, type Pool } from './pools.ts';
export { previewInPlace, runInPlace } from './run-in-place.ts';
export { RunLock, type RunClaim, type RunLockHolder } from './run-lock.ts';
export { selectTasks } from './selection.ts';
export { writeViews } from './views.ts';
export { poolsAt } from './pools.ts';
export { ALLOWED_FROM } from './moves.ts';
export { recoveryMeta } from './runner-events.ts';
