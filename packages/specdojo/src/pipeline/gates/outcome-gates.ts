import { changesGate, requestGate } from '@tasuki/pipeline-runner';
import type { Gate } from '@tasuki/run-contracts';

/**
 * SpecDojo's own tasks land a result, which says that nothing had to change, and hands over what a person
 * must check. Its schedule has no key to say otherwise. A task without documents is held to Tasuki's rules.
 */
export const outcomeGates: readonly Gate[] = [
  {
    ...changesGate,
    judge: (change, { task, ...context }) =>
      changesGate.judge(change, {
        ...context,
        task: task.documents ? { ...task, changes: 'optional' } : task,
      }),
  },
  {
    ...requestGate,
    applies: (context) => !context.task.documents && requestGate.applies?.(context) !== false,
  },
];
