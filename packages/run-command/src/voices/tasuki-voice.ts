import { exitCodes, type RunStatus } from '@tasuki/run-contracts';
import type { RunTarget } from '@tasuki/run-options';
import { describeOwner } from '@tasuki/run-system';
import type { RunLockHolder, ScheduleReport } from '@tasuki/schedule-runner';
import { describePools } from '../render/pools.ts';
import { describePlan } from '../render/task-report.ts';
import { counted, shortPath } from '../render/text.ts';
import type { Voice } from './voice.ts';

export const tasukiVoice: Voice = {
  refuse: (_, error) => {
    throw error;
  },
  describeBusy,
  showBusy: ({ tell }, holder, _, policy) =>
    tell(`${policy === 'skip' ? 'Skipped' : 'Waiting'}: ${describeBusy(holder)}.`),
  describePlan,
  describeIdleRun,
  showValidation: ({ print, tell }, { tasks }, warnings) => {
    for (const warning of warnings) tell(`warning: ${warning}`);
    print(`ok: ${counted(tasks, 'task')}`);
  },
  describeRefresh: (_, { files }) => files.map(shortPath).join('\n'),
  describePools: (pools) => describePools(pools, false),
  exitCodeOfSchedule: exitCodeOf,
  exitCodeOfRegister: exitCodeOf,
  exitCodeOfLoneRun: exitCodeOf,
};

function describeIdleRun({ tasks }: ScheduleReport, target?: RunTarget): string {
  const named = target && 'id' in target ? tasks.find(({ id }) => id === target.id) : undefined;
  if (named?.state !== 'done') return 'No task was run.';
  return `${named.id} is already done. "tasuki exec reopen --task ${named.id}" lets it run again.`;
}

function describeBusy({ owner }: RunLockHolder): string {
  return `the project is busy with ${describeOwner(owner)}`;
}

function exitCodeOf({ status }: { status: RunStatus }): number {
  return exitCodes[status];
}
