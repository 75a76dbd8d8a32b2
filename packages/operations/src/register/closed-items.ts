import { isTasukiError, refuse } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { worktreesOf } from '@tasuki/run-state-machine';
import type { TaskRunListing } from '@tasuki/run-store';

/** An item that was closed as done may still have its reviewed branch landed. */
const UNWANTED: readonly string[] = ['rejected', 'deferred'];

/** The items whose work a person has given up. The register is read only if one of `runs` could have been so. */
export async function findClosedItems(
  project: Project,
  runs: readonly TaskRunListing[],
): Promise<Set<string>> {
  const open = runs.filter((run) => isOnBranch(run) || !['done', 'running'].includes(run.status));
  if (open.length === 0) return new Set();
  // A fault in the register must not hide the tasks.
  const closed = await readClosedItems(project).catch((error: unknown) => {
    if (!isTasukiError(error)) throw error;
    return new Map<string, string>();
  });
  const isGivenUp = (run: TaskRunListing): boolean =>
    isOnBranch(run) ? UNWANTED.includes(closed.get(run.taskId) ?? '') : closed.has(run.taskId);
  return new Set(open.filter(isGivenUp).map(({ taskId }) => taskId));
}

export async function refuseUnwantedItem(project: Project, id: string): Promise<void> {
  const status = (await readClosedItems(project)).get(id);
  if (status !== undefined && UNWANTED.includes(status))
    refuse(`the register item ${id} is ${status}, so its work cannot land`, 'Use "register reopen" first.');
}

function isOnBranch({ facts: { checkpoint } }: TaskRunListing): boolean {
  const merge = checkpoint && worktreesOf(checkpoint)?.project.merge;
  return merge?.status === 'merged' && merge.onBranch === true;
}

/** Their statuses, by id. */
async function readClosedItems(project: Project): Promise<Map<string, string>> {
  if (!project.register) return new Map();
  const { isActive, Register } = await import('@tasuki/register-runner');
  const { items } = await new Register(project).list();
  return new Map(items.filter((item) => !isActive(item)).map(({ id, status }) => [id, status]));
}
