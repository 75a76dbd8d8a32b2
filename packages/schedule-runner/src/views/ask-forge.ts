import { readStandings } from '@tasuki/pipeline-runner/internal';
import { isTasukiError, toProblem, type Problem } from '@tasuki/run-contracts';
import type { Board } from '../board/board.ts';

/** Under `land: pr`, brings the board up to date and changes nothing on the forge. Gives why it could not. */
export async function askForge(board: Board): Promise<Problem | undefined> {
  const { pipeline, runsDir } = board.project;
  if (!pipeline.forge) return undefined;
  if (board.tasks.length === 0 && readStandings(runsDir).inReview().length === 0) return undefined;
  try {
    await (await import('../forge/follow-board.ts')).readForge(board);
    return undefined;
  } catch (error) {
    if (isTasukiError(error)) return toProblem(error);
    throw error;
  }
}
