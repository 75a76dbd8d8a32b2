// For Tasuki's other packages only. Any release may change it.
export { runChecks } from './checks.ts';
export { type CommandSite } from './commands.ts';
export { findFinishedWork } from './finished-work.ts';
export { setUpOf, setUpAsCheck } from './set-up.ts';
export { landBranch } from './land-branch.ts';
export { subjectOf } from './landed-tasks.ts';
export { codeBlock, codeSpan, plainLine } from './markdown.ts';
export { PROJECT } from './task-run.ts';
export { closingInstructions } from './executor-prompt.ts';
export { EARLIER_WORK } from './executor-prompt.ts';
export { LEAVE_RECORDS_ALONE } from './executor-prompt.ts';
export { coverageTargets } from './judge-evidence.ts';
export { withoutLifecycle } from './records/frontmatter.ts';
export { readRecord } from './records/record-file.ts';
export { clipEnd } from './clip.ts';
