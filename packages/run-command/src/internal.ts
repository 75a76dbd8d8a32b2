// For Tasuki's other packages only. Any release may change it.
export { addCycle, addResume, addRun, addView } from './commands/exec.ts';
export { processSession } from './process-session.ts';
export { describeFault, reportError } from './render/error.ts';
export type { Action, Perform } from './session.ts';
export { writingEvents } from './watch/events-file.ts';
