import { isTasukiError } from '@tasuki/run-contracts';
import { openProject } from '@tasuki/operations';
import { runsDirOf } from '@tasuki/run-options/internal';
import { listRuns, type RunListing } from '@tasuki/run-store';
import type { Session } from '../session.ts';

/**
 * A checkpoint does not know that a person has since cancelled or released its task, or closed its item.
 * Such a run is listed as cancelled, and without the command to resume it, which would be refused.
 */
export async function listCurrentRuns(
  session: Session,
  onDamaged?: (message: string) => void,
): Promise<RunListing[]> {
  const runs = listRuns(runsDirOf(session.cwd), onDamaged);
  const isUnfinishedTask = ({ kind, resume }: RunListing): boolean => kind === 'task' && resume !== undefined;
  if (!runs.some(isUnfinishedTask)) return runs;
  const givenUp = new Set([
    ...(await unlessFaulty(tasksGivenUp(session))),
    ...(await unlessFaulty(itemsGivenUp(session))),
  ]);
  return runs.map((run) =>
    isUnfinishedTask(run) && givenUp.has(run.name) ? { ...run, status: 'cancelled', resume: undefined } : run,
  );
}

async function tasksGivenUp({ cwd, env }: Session): Promise<string[]> {
  const { Board } = await import('@tasuki/schedule-runner');
  const project = await openProject(cwd, env);
  const boards = await Promise.all([project, project.oneOffs ?? []].flat().map((part) => Board.open(part)));
  return boards.flatMap((board) =>
    board.tasks.flatMap(({ id }) => (['cancelled', 'todo'].includes(board.stateOf(id)) ? id : [])),
  );
}

async function itemsGivenUp({ cwd, env }: Session): Promise<string[]> {
  const { Register } = await import('@tasuki/register-runner');
  const { isActive } = await import('@tasuki/register-runner/internal');
  const { items } = await new Register(await openProject(cwd, env)).list();
  return items.flatMap((item) => (isActive(item) ? [] : item.id));
}

/** A fault in the project's files must not hide its runs. `doctor` names it. */
async function unlessFaulty(ids: Promise<string[]>): Promise<string[]> {
  try {
    return await ids;
  } catch (error) {
    if (!isTasukiError(error)) throw error;
    return [];
  }
}
