import { describeProblem, exitCodes, isTasukiError } from '@tasuki/run-contracts';
import type { OutputStyle, ScheduleCounts } from '@tasuki/run-options';
import { describeOwner } from '@tasuki/run-system';
import { describePools } from './pools.ts';

/** What scripts that were written for SpecDojo look for. */
export const specDojoOutput: OutputStyle = {
  refuse: ({ print, tell }, error) => {
    if (!isTasukiError(error)) throw error;
    print(describeProblem(error));
    if (error.hint) tell(error.hint);
    return exitCodes.failed;
  },
  flagsToOffer: {
    targets: '--auto, --by (with a manual target), --task, --deliverable, --plan, --register, or --job',
    agentWithAuto: '--edit-by / --review-by',
  },
  placeOfChecks: '"pipeline.parent_validations" in exec-defaults.yaml',
  previewsCommands: true,
  statusNeedsTasks: true,
  describeBusy: ({ path, owner }) =>
    `Exec run is busy for this project.\nLock: ${path}\nOwner: ${describeOwner(owner)}`,
  showBusy: ({ print }, _, command, policy) =>
    print(`[${command}] ${policy === 'skip' ? 'skipped: exec busy' : 'exec busy — waiting'}`),
  describeNotResumable: (id, state) =>
    `[resume] ${id} is not resumable (state: ${state}) — nothing to resume.`,
  describeNothingToRun: (passedOver) => `[run] no ${passedOver > 0 ? 'executable' : 'ready'} tasks — exit`,
  showValidation: ({ print }, counts, warnings) =>
    print([describeValidation(counts), ...warnings.map((warning) => `WARN:  ${warning}`)].join('\n')),
  describeRefresh: (counts, { folder }) => `${describeValidation(counts)}\n\nGenerated: ${folder}`,
  describePools,
  // A scheduled routine tries again later when it sees this code.
  exitCodeOfSkip: (env) => (env.SPECDOJO_ROUTINE_EXEC === '1' ? exitCodes.paused : exitCodes.completed),
  // A limit is no failure for a scheduled task, and is one for all else. The report still names it.
  statusOfSchedule: ({ status, problem }) => (status === 'paused' && !problem ? 'completed' : status),
  exitCodeOfRegister: ({ status, items }) =>
    exitCodes[status === 'paused' && items.some(({ result }) => result === 'failure') ? 'failed' : status],
  exitCodeOfLoneRun: ({ status, outcome, exitCode }) =>
    status === 'failed' || outcome?.status === 'deferred' ? exitCode || exitCodes.failed : exitCodes[status],
};

function describeValidation({ events, nodes, files }: ScheduleCounts): string {
  return `OK: validation passed\nstats: events=${events}, event_files=${events}, schedule_ids=${nodes}, schedule_files=${files}`;
}
