import type { Problem } from '@tasuki/run-contracts';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { askForge, Board, listStatuses, type TaskStatus } from '@tasuki/schedule-runner';
import { PROJECT_KEYS, type ProjectOptions } from '../project/options.ts';
import { projectFor } from '../project/project-for.ts';
import { requireTasks } from './require-tasks.ts';

export interface ListTasksOptions extends ProjectOptions {
  /** Rejects if the project has none, as when its track has not been built. */
  requireAny?: boolean;
  /** Under `land: pr`, the forge could not be asked, so the list tells what was last known. */
  onStale?: (problem: Problem) => void;
}

/** Each of the project's tasks as it stands now, and why. */
export async function listTasks(options: ListTasksOptions = {}): Promise<TaskStatus[]> {
  refuseUnknownOptions('listTasks', options, { ...PROJECT_KEYS, requireAny: true, onStale: true });
  const project = await projectFor(options);
  const board = await Board.open(project);
  const problem = await askForge(board);
  if (problem) options.onStale?.(problem);
  return listStatuses(options.requireAny ? requireTasks(board) : board);
}
