import { refuseUnknownOptions } from '@tasuki/run-system';
import { Board, listStatuses, type TaskStatus } from '@tasuki/schedule-runner';
import { PROJECT_KEYS, type ProjectOptions } from '../project/options.ts';
import { projectFor } from '../project/project-for.ts';
import { requireTasks } from './require-tasks.ts';

export interface ListTasksOptions extends ProjectOptions {
  /** Rejects if the project has none, as when its track has not been built. */
  requireAny?: boolean;
}

/** Each of the project's tasks as it stands now, and why. */
export async function listTasks(options: ListTasksOptions = {}): Promise<TaskStatus[]> {
  refuseUnknownOptions('listTasks', options, { ...PROJECT_KEYS, requireAny: true });
  const project = await projectFor(options);
  const board = await Board.open(project);
  return listStatuses(options.requireAny ? requireTasks(board) : board);
}
