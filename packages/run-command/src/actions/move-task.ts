import { exitCodes, TasukiError } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { Board } from '@tasuki/schedule-runner';
import { makeMove, planMove, type Move, type MoveType } from '@tasuki/schedule-runner/internal';
import type { Session } from '../session.ts';
import { inProject, type ProjectFlags } from './in-project.ts';

export interface MoveFlags extends ProjectFlags {
  by?: string;
  msg?: string;
  meta?: Record<string, string>;
  ref?: Record<string, string>;
  runId?: string;
  force?: boolean;
  allowMultipleDoing?: boolean;
  owner?: string;
  allowOwnerMismatch?: boolean;
  dryRun?: boolean;
}

export function moveTask(session: Session, type: MoveType, flags: MoveFlags): Promise<number> {
  return inProject(session, flags, (project) => moveIn(session, project, type, flags));
}

async function moveIn(
  { print }: Session,
  project: Project,
  type: MoveType,
  flags: MoveFlags,
): Promise<number> {
  const { env } = project;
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
    owner: flags.owner ?? (env.SPECDOJO_OWNER || undefined),
    allowOwnerMismatch: flags.allowOwnerMismatch,
  };
  const board = await Board.open(project);

  const events = dryRun ? planMove(board, move) : await makeMove(board, move);
  const state = board.stateOf(taskId);
  if (flags.json) print(JSON.stringify({ id: taskId, state, events }));
  else print(dryRun ? `Would ${type} ${taskId}.` : `${taskId} is now ${state}.`);
  return exitCodes.completed;
}
