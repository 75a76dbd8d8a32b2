import { exitCodes, type RunStatus } from '@tasuki/run-contracts';
import { FLAGS_TO_OFFER, type OutputStyle, type Project } from '@tasuki/run-options';
import { describeOwner, type LockOwner } from '@tasuki/run-system';
import { describePools } from './pools.ts';
import { counted, shortPath } from './text.ts';

/** Give `json` where the style may print: stdout then holds one value and nothing else, in any project. */
export function outputStyleOf({ output }: Pick<Project, 'output'>, json = false): OutputStyle {
  return json ? PLAIN : { ...PLAIN, ...output };
}

const PLAIN: OutputStyle = {
  refuse: (_, error) => {
    throw error;
  },
  flagsToOffer: FLAGS_TO_OFFER,
  previewsCommands: false,
  statusNeedsTasks: false,
  describeBusy,
  showBusy: ({ tell }, lock, _, policy) =>
    tell(`${policy === 'skip' ? 'Skipped' : 'Waiting'}: ${describeBusy(lock)}.`),
  describeNothingToRun: () => 'No task was run.',
  showValidation: ({ print, tell }, { tasks }, warnings) => {
    for (const warning of warnings) tell(`warning: ${warning}`);
    print(`ok: ${counted(tasks, 'task')}`);
  },
  describeRefresh: (_, { files }) => files.map(shortPath).join('\n'),
  describePools: (pools) => describePools(pools, false),
  exitCodeOfSkip: () => exitCodes.completed,
  statusOfSchedule: ({ status }) => status,
  exitCodeOfRegister: exitCodeOf,
  exitCodeOfLoneRun: exitCodeOf,
};

function describeBusy({ owner }: { owner: LockOwner }): string {
  return `the project is busy with ${describeOwner(owner)}`;
}

function exitCodeOf({ status }: { status: RunStatus }): number {
  return exitCodes[status];
}
