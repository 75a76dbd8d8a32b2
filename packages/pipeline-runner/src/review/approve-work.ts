import { TasukiError } from '@tasuki/run-contracts';
import { currentObstacle, reduce } from '@tasuki/run-state-machine';
import { TaskFolder, taskKey } from '@tasuki/run-store';
import { describeOwner, tryLock } from '@tasuki/run-system';

/** Records a person's approval of the very trees that a gate holds. The task's next attempt goes on with them. */
export async function approveWork(runsDir: string, taskId: string): Promise<void> {
  const folder = new TaskFolder(runsDir, taskKey(taskId));
  const { lock, owner } = await tryLock(folder.lockPath, { actor: 'land', label: taskId });
  if (!lock) throw new TasukiError('busy', `"${taskId}" is being worked on by ${describeOwner(owner)}`);
  try {
    const checkpoint = folder.readCheckpoint();
    if (!checkpoint || currentObstacle(checkpoint)?.asks !== 'approval')
      throw new TasukiError('not_found', `no work of the task "${taskId}" waits for approval`);
    await folder.writeCheckpoint(reduce(checkpoint, { type: 'approved' }));
  } finally {
    lock.release();
  }
}
