import type { Checkpoint, Landed, Lander } from '@tasuki/run-contracts';
import { worktreesOf } from '@tasuki/run-state-machine';
import type { Attempt } from '../loop/attempt.ts';
import type { CommittedWork } from '../workspaces/workspace.ts';

/** The built-in landers work with git, so they see the task's branches too. */
export type BuiltInLander = Lander<unknown, Attempt<CommittedWork>>;

export function landedAs(checkpoint: Checkpoint): Landed {
  const merge = worktreesOf(checkpoint)?.project.merge;
  if (merge?.status !== 'merged') throw new Error(`${checkpoint.task.id} has not landed`);
  return { kind: 'landed', commit: merge.commit };
}
