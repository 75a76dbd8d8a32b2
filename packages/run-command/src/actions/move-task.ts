import { exitCodes, TasukiError } from '@tasuki/run-contracts';
import { openProject } from '@tasuki/run-options';
import { Board, makeMove, planMove, type Move, type MoveType } from '@tasuki/schedule-runner';
import type { Session } from '../session.ts';

export interface MoveFlags {
  task?: string;
  by?: string;
  msg?: string;
  meta?: Record<string, string>;
  ref?: Record<string, string>;
  runId?: string;
  force?: boolean;
  allowMultipleDoing?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export async function moveTask(
  { cwd, env, print }: Session,
  type: MoveType,
  flags: MoveFlags,
): Promise<number> {
  const {
    task: taskId,
    by = env.USER ?? 'user',
    meta,
    ref: refs,
    runId,
    force,
    allowMultipleDoing,
    dryRun,
  } = flags;
  if (taskId === undefined)
    throw new TasukiError('invalid_input', 'no task was named', { hint: 'Add --task ID.' });
  const move: Move = {
    type,
    taskId,
    by,
    msg: flags.msg ?? `${type} by ${by}`,
    meta,
    refs,
    run_id: runId,
    force,
    allowMultipleDoing,
  };
  const board = await Board.open(await openProject(cwd, env));

  const events = dryRun ? planMove(board, move) : await makeMove(board, move);
  const state = board.stateOf(taskId);
  if (flags.json) print(JSON.stringify({ id: taskId, state, events }));
  else print(dryRun ? `Would ${type} ${taskId}.` : `${taskId} is now ${state}.`);
  return exitCodes.completed;
}
