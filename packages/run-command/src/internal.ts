// For Tasuki's other packages only. Any release may change it.
export { addCycle } from './commands/exec.ts';
export { addResume } from './commands/exec.ts';
export { addRun } from './commands/exec.ts';
export { addView } from './commands/exec.ts';
export { processSession } from './process-session.ts';
export { reportError } from './render/error.ts';
export { type Action } from './session.ts';
export { type Perform } from './session.ts';
export { writingEvents } from './watch/events-file.ts';
export { describeSpecDojoPools } from './render/pools.ts';
export { rebuildTracks } from './actions/cycle.ts';
export { describeFault } from './render/error.ts';
