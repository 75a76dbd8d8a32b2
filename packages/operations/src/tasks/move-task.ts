import { endOrphans } from '@tasuki/pipeline-runner/supervisor';
import type { ScheduleEvent } from '@tasuki/run-contracts';
import { moveRunData, refuseUnknownOptions } from '@tasuki/run-system';
import {
  Board,
  makeMove,
  planMove,
  statusOf,
  type Move,
  type MoveType,
  type TaskStatus,
} from '@tasuki/schedule-runner';
import { PROJECT_KEYS, type DryRunOption, type ProjectOptions } from '../project/options.ts';
import { projectFor } from '../project/project-for.ts';

export interface MoveTaskOptions
  extends
    ProjectOptions,
    DryRunOption,
    Pick<Move, 'meta' | 'refs' | 'force' | 'allowMultipleDoing' | 'owner' | 'allowOwnerMismatch'> {
  /** Who does this. Default: the user's name. */
  by?: string;
  reason?: string;
  /** The run that the event belongs to. */
  runId?: string;
}

export interface MoveReport extends Pick<TaskStatus, 'id' | 'state' | 'status'> {
  /** Those that were written, or that a dry run would write. */
  events: ReturnType<typeof planMove> | ScheduleEvent[];
}

const KEYS = {
  ...PROJECT_KEYS,
  dryRun: true,
  by: true,
  reason: true,
  runId: true,
  meta: true,
  refs: true,
  force: true,
  allowMultipleDoing: true,
  owner: true,
  allowOwnerMismatch: true,
} as const;

/** Changes a task's state as a person does: claims it, gives it up, lets it run again, and so on. */
export async function moveTask(
  id: string,
  type: MoveType,
  options: MoveTaskOptions = {},
): Promise<MoveReport> {
  refuseUnknownOptions('moveTask', options, KEYS);
  const { dryRun, meta, refs, force, allowMultipleDoing, allowOwnerMismatch } = options;
  if (!dryRun) await moveRunData(options.cwd);
  const project = await projectFor(options, { task: id, dryRun });
  if (!dryRun) await endOrphans(project);
  const { by = project.env.USER ?? 'user', owner = project.runs.owner } = options;
  const move: Move = {
    type,
    taskId: id,
    by,
    msg: options.reason ?? `${type} by ${by}`,
    meta,
    refs,
    run_id: options.runId,
    force,
    allowMultipleDoing,
    owner,
    allowOwnerMismatch,
  };
  const board = await Board.open(project);
  const events = dryRun ? planMove(board, move) : await makeMove(board, move);
  const { state, status } = statusOf(board, board.find(id));
  return { id, state, status, events };
}
