import type { TaskRunListing } from '@tasuki/run-store';
import { Board } from '@tasuki/schedule-runner';
import type { ProjectOptions } from '../project/options.ts';
import { projectFor } from '../project/project-for.ts';

/** The project's board. Where one-off tasks are kept apart from it, theirs follows if one of `runs` may be on it. */
export async function openBoards(
  options: ProjectOptions,
  runs: readonly TaskRunListing[],
): Promise<[Board, ...Board[]]> {
  const project = await projectFor(options, { dryRun: true });
  const unlisted = runs.map(({ taskId }) => taskId);
  const board = await Board.openWith(project, { nodes: await project.schedule.readNodes(), unlisted });
  const { keepsOneOffsApart } = board.project.schedule;
  if (!keepsOneOffsApart || runs.every(({ taskId }) => board.graph.nodes.has(taskId))) return [board];
  return [board, await Board.open(await projectFor(options, { dryRun: true, oneOff: true }))];
}
