import type { Task } from '@tasuki/run-contracts';
import { TaskFolder } from '@tasuki/run-store';
import { describeOwner, makeRunsDir, tryLock, waitForLock, type Lock } from '@tasuki/run-system';
import type { PipelineContext } from '../pipeline-context.ts';

/** Two processes that are asked for one task take turns, and the second finds it done. */
export async function lockTask(
  { checkout, runsDir, emit }: PipelineContext,
  folder: TaskFolder,
  task: Task,
  signal?: AbortSignal,
): Promise<Lock> {
  signal?.throwIfAborted();
  makeRunsDir({ checkout: checkout.cwd, runsDir });
  const claim = { actor: 'task', label: task.id };
  const { lock, owner } = await tryLock(folder.lockPath, claim);
  if (lock) return lock;
  emit({ type: 'notice', message: `${task.id}: waiting, since it is being run by ${describeOwner(owner)}` });
  const later = await waitForLock(folder.lockPath, claim, signal);
  if (!later) throw signal?.reason;
  return later;
}
