import {
  relocateTaskWorktree,
  renewSetUp,
  type TaskWorktree,
  type WorktreeSetUp,
} from '@tasuki/repo-integration';
import { TasukiError } from '@tasuki/run-contracts';
import { isInside } from '@tasuki/run-system';
import type { TaskContext } from '../../loop/task-context.ts';
import { placeOf } from '../names.ts';

/** A task that was begun inside the user's checkout would go on finding the user's packages. */
export async function leaveCheckout(
  context: TaskContext,
  worktree: TaskWorktree,
  setUp: WorktreeSetUp,
): Promise<void> {
  const { pipeline, task, checkout } = context;
  const isInCheckout = (path: string): boolean =>
    isInside(checkout, path) || isInside(pipeline.runsDir, path);
  const { worktree: wanted } = placeOf(pipeline, task.id);
  if (isInCheckout(worktree.progress.worktree) && !isInCheckout(wanted)) {
    context.notify(
      (await relocateTaskWorktree(worktree, wanted))
        ? `its worktree has moved out of the checkout, to ${wanted}`
        : 'git cannot move its worktree out of the checkout, so its checks may find your own packages',
    );
  }
  const problem = await renewSetUp(worktree, setUp);
  if (problem) throw new TasukiError('invalid_config', problem.reason, { hint: problem.hint });
}
