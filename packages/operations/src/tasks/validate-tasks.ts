import type { ScheduleCounts } from '@tasuki/run-options';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { Board, listStatuses, writeViews } from '@tasuki/schedule-runner';
import { PROJECT_KEYS, type ProjectOptions } from '../project/options.ts';
import { projectFor } from '../project/project-for.ts';
import { requireTasks } from './require-tasks.ts';

export interface Validation {
  counts: ScheduleCounts;
  warnings: string[];
}

export interface WrittenViews {
  counts: ScheduleCounts;
  folder: string;
  files: string[];
}

/** Reads the config, the tasks and their events, and rejects with the first fault. */
export async function validateTasks(options: ProjectOptions = {}): Promise<Validation> {
  const board = requireTasks(await openBoard('validateTasks', options));
  const [fault] = board.tasks.flatMap(({ id }) => board.faultOf(id) ?? []);
  if (fault) throw fault;
  return { counts: countsOf(board), warnings: warningsOf(board) };
}

/** Writes the tasks' state and the ready order as files, for other programs to read. */
export async function refreshViews(options: ProjectOptions = {}): Promise<WrittenViews> {
  const board = await openBoard('refreshViews', options);
  const files = await writeViews(board);
  return { counts: countsOf(board), folder: board.project.schedule.generatedDir, files };
}

async function openBoard(operation: string, options: ProjectOptions): Promise<Board> {
  refuseUnknownOptions(operation, options, PROJECT_KEYS);
  return Board.open(await projectFor(options));
}

function countsOf(board: Board): ScheduleCounts {
  const nodes = board.graph.sorted;
  const files = new Set(nodes.flatMap(({ location }) => location?.file ?? [])).size;
  return { tasks: board.tasks.length, nodes: nodes.length, files, events: board.readEvents().length };
}

function warningsOf(board: Board): string[] {
  return [
    ...listStatuses(board).flatMap(({ id, changed, reason }) => (changed ? `${id}: ${reason}` : [])),
    ...board.project.schedule.upkeep.warnings(),
  ];
}
