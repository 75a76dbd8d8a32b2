import { describeProblem, exitCodes, isTasukiError } from '@tasuki/run-contracts';
import { describeOwner } from '@tasuki/run-system';
import type { ScheduleCounts } from '@tasuki/operations';
import { describeSpecDojoPools } from '../render/pools.ts';
import { describeIdleRun, describeSpecDojoPlan } from '../render/specdojo-lines.ts';
import { tasukiVoice } from './tasuki-voice.ts';
import type { Voice } from './voice.ts';

/** What scripts that were written for SpecDojo look for. */
export const specDojoVoice: Voice = {
  refuse: ({ print, tell }, error) => {
    if (!isTasukiError(error)) throw error;
    print(describeProblem(error));
    if (error.hint) tell(error.hint);
    return exitCodes.failed;
  },
  describeBusy: ({ path, owner }) =>
    `Exec run is busy for this project.\nLock: ${path}\nOwner: ${describeOwner(owner)}`,
  showBusy: ({ print }, _, command, policy) =>
    print(`[${command}] ${policy === 'skip' ? 'skipped: exec busy' : 'exec busy — waiting'}`),
  describePlan: describeSpecDojoPlan,
  describeIdleRun: (report, target) =>
    target?.kind === 'auto' ? describeIdleRun(report) : tasukiVoice.describeIdleRun(report, target),
  showValidation: ({ print }, counts, warnings) =>
    print([describeValidation(counts), ...warnings.map((warning) => `WARN:  ${warning}`)].join('\n')),
  describeRefresh: (counts, { folder }) => `${describeValidation(counts)}\n\nGenerated: ${folder}`,
  describePools: describeSpecDojoPools,
  // A limit is no failure for a scheduled task, and is one for all else. The report still names it.
  exitCodeOfSchedule: ({ status, problem }) =>
    exitCodes[status === 'paused' && !problem ? 'completed' : status],
  exitCodeOfRegister: ({ status, items }) =>
    exitCodes[status === 'paused' && items.some(({ result }) => result === 'failure') ? 'failed' : status],
  exitCodeOfLoneRun: ({ status, outcome, exitCode }) =>
    status === 'failed' || outcome?.status === 'deferred' ? exitCode || exitCodes.failed : exitCodes[status],
};

function describeValidation({ events, nodes, files }: ScheduleCounts): string {
  return `OK: validation passed\nstats: events=${events}, event_files=${events}, schedule_ids=${nodes}, schedule_files=${files}`;
}
