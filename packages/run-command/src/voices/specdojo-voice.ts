import { describeProblem, exitCodes, isTasukiError, TasukiError } from '@tasuki/run-contracts';
import { describeOwner } from '@tasuki/run-system';
import type { Board } from '@tasuki/schedule-runner';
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
  requireResumable: (board, id) => {
    const state = board.stateOf(board.find(id).id);
    if (state === 'doing' || state === 'blocked') return;
    throw new TasukiError(
      'invalid_input',
      `[resume] ${id} is not resumable (state: ${state}) — nothing to resume.`,
    );
  },
  describePlan: describeSpecDojoPlan,
  describeIdleRun: (report, target) =>
    target.kind === 'auto' ? describeIdleRun(report) : tasukiVoice.describeIdleRun(report, target),
  showValidation: ({ print }, board, warnings) =>
    print([describeValidation(board), ...warnings.map((warning) => `WARN:  ${warning}`)].join('\n')),
  describeRefresh: (board) =>
    `${describeValidation(board)}\n\nGenerated: ${board.project.schedule.generatedDir}`,
  describePools: (pools, { pipeline }) => describeSpecDojoPools(pools, pipeline.checks.length > 0),
  placeOfChecks: '"pipeline.parent_validations" in exec-defaults.yaml',
  // A limit is no failure for a scheduled task, and is one for all else. The report still names it.
  exitCodeOfSchedule: ({ status, problem }) =>
    exitCodes[status === 'paused' && !problem ? 'completed' : status],
  exitCodeOfRegister: ({ status, items }) =>
    exitCodes[status === 'paused' && items.some(({ result }) => result === 'failure') ? 'failed' : status],
  exitCodeOfLoneRun: ({ status, outcome, exitCode }) =>
    status === 'failed' || outcome?.status === 'deferred' ? exitCode || exitCodes.failed : exitCodes[status],
};

function describeValidation(board: Board): string {
  const nodes = board.graph.sorted;
  const events = board.readEvents().length;
  const files = new Set(nodes.flatMap(({ location }) => location?.file ?? [])).size;
  return `OK: validation passed\nstats: events=${events}, event_files=${events}, schedule_ids=${nodes.length}, schedule_files=${files}`;
}
