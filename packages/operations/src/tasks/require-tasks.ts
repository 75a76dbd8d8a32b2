import { TasukiError } from '@tasuki/run-contracts';
import type { Board } from '@tasuki/schedule-runner';

/** A missing or misplaced file must not pass for a finished night's work. */
export function requireTasks(board: Board): Board {
  if (board.tasks.length > 0) return board;
  throw new TasukiError('not_found', 'the project has no tasks', {
    hint: board.project.schedule.emptyHint,
  });
}
