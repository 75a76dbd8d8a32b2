import { findCheckout, hasSnapshot, listUndone, type Checkout } from '@tasuki/repo-integration';
import type { Checkpoint } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { nextStage, setbackOf } from '@tasuki/run-state-machine';
import { TaskFolder, taskKey } from '@tasuki/run-store';

/**
 * Whether a run in place stopped after its executor, through no fault of the work, and the checkout
 * still holds that work. Only then can it go on after a block. Writes nothing.
 */
export async function holdsFinishedWork(checkout: Checkout, checkpoint: Checkpoint): Promise<boolean> {
  const { inPlace, changes } = checkpoint;
  const stage = nextStage(checkpoint);
  if (!inPlace || setbackOf(checkpoint) || (stage !== 'parent_validation' && stage !== 'reporter'))
    return false;
  if (!(await hasItsSnapshots(checkout, checkpoint))) return false;
  const changed = (changes?.files ?? []).map(({ path }) => path);
  return (await listUndone(checkout, inPlace.tree, changed)).length === 0;
}

/** Without them, a run in place cannot tell its changes from the user's. */
export async function hasItsSnapshots(checkout: Checkout, { inPlace }: Checkpoint): Promise<boolean> {
  for (const snapshot of [inPlace?.tree, inPlace?.left])
    if (snapshot && !(await hasSnapshot(checkout, snapshot))) return false;
  return true;
}

/** The task's latest run in place, if `holdsFinishedWork`. For callers that name each new run anew. */
export async function findFinishedWork(project: Project, taskId: string): Promise<Checkpoint | undefined> {
  const checkpoint = new TaskFolder(project.runsDir, taskKey(taskId), { inPlace: true }).readCheckpoint();
  if (!checkpoint) return undefined;
  const { checkout } = await findCheckout(project.checkout, project.env);
  return (await holdsFinishedWork(checkout, checkpoint)) ? checkpoint : undefined;
}
