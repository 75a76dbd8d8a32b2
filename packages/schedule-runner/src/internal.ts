// For Tasuki's other packages only. Any release may change it.
export { makeMove, planMove, type Move, type MoveType } from './board/moves.ts';
export { listPools } from './locks/pools.ts';
export { previewInPlace, runInPlace } from './run/run-in-place.ts';
export { RunLock, type RunClaim, type RunLockHolder } from './locks/run-lock.ts';
export { selectTasks } from './run/selection.ts';
export { writeViews } from './views/write-views.ts';
export { poolsAt } from './locks/pools.ts';
export { ALLOWED_FROM } from './board/moves.ts';
export { recoveryMeta } from './board/runner-events.ts';
