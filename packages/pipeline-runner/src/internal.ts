// For Tasuki's other packages only. Any release may change it.
export { runChecks } from './checks.ts';
export { type CommandSite } from './commands.ts';
export { findFinishedWork } from './finished-work.ts';
export { furnishingOf, setUpAsCheck } from './set-up.ts';
export { landBranch } from './land-branch.ts';
export { subjectOf } from './landed-tasks.ts';
export { codeBlock, codeSpan, plainLine } from './markdown.ts';
export { Shift } from './shift.ts';
export { PROJECT } from './task-run.ts';
