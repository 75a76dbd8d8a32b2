import { openLandings, type PreparedRun } from '@tasuki/pipeline-runner';
import { worktreesOf } from '@tasuki/run-state-machine';
import type { Board } from '../board/board.ts';

/** A revert may have taken one away while the task ran. */
export async function hasItsNeeds(
  id: string,
  { board, pipeline, emit }: PreparedRun & { board: Board },
): Promise<boolean> {
  const checkpoint = pipeline.checkpointOf(id);
  const target = checkpoint && worktreesOf(checkpoint)?.project.target;
  const isElsewhere = target !== undefined && target !== pipeline.target && !board.project.pipeline.forge;
  const missing = isElsewhere ? await missingOn(target, id, board) : board.missing().get(id);
  if (missing)
    emit({ type: 'notice', message: `${id}: its work waits, since the target has lost that of ${missing}` });
  return !missing;
}

/** For a task that lands on the branch it began on, while the board looks at the one that is checked out now. */
async function missingOn(target: string, id: string, board: Board): Promise<string | undefined> {
  const ids = new Set(board.needsOf(id));
  for (const need of ids) for (const further of board.needsOf(need)) ids.add(further);
  const { checkout, env } = board.project;
  const landings = await openLandings(checkout, env, `refs/heads/${target}`);
  await landings.refresh({ ids });
  return [...ids].find((need) => !board.isAtHand(landings.all.get(need)));
}
