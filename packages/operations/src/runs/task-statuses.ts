import { isTasukiError } from '@tasuki/run-contracts';
import { taskStatus, type TaskStatusName } from '@tasuki/run-state-machine';
import { listTaskRuns, type TaskRunListing } from '@tasuki/run-store';
import { listStatuses, statusOfUnlisted } from '@tasuki/schedule-runner';
import type { Place } from '../project/options.ts';
import { findClosedItems } from '../register/closed-items.ts';
import { openBoards } from '../tasks/open-boards.ts';
import { runsDirAt } from './runs-dir.ts';

/** The status of each run's task, by the run's id. */
export async function taskStatusesByRun(place: Place): Promise<Map<string, TaskStatusName>> {
  const runs = listTaskRuns(runsDirAt(place));
  const statusOf = await askProject(place, runs).catch((error: unknown) => {
    // A fault in the project's files must not hide its runs. `doctor` names it.
    if (!isTasukiError(error)) throw error;
    return ({ facts }: TaskRunListing) => taskStatus(facts);
  });
  return new Map(runs.map((run) => [run.runId, statusOf(run)]));
}

async function askProject(
  { cwd, env }: Place,
  runs: readonly TaskRunListing[],
): Promise<(run: TaskRunListing) => TaskStatusName> {
  const boards = await openBoards({ cwd, env }, runs);
  const [board] = boards;
  const listed = new Map(boards.flatMap(listStatuses).map(({ id, status }) => [id, status]));
  const closed = await findClosedItems(
    board.project,
    runs.filter(({ taskId }) => !listed.has(taskId)),
  );
  return (run) => {
    // The board need not have heard of a run in the user's checkout.
    const isOffBoard = run.status === 'running' || run.facts.checkpoint?.workspace.kind === 'in-place';
    return (
      (isOffBoard ? undefined : listed.get(run.taskId)) ??
      statusOfUnlisted(board, run, closed.has(run.taskId))
    );
  };
}
