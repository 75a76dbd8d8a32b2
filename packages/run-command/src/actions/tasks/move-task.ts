import { moveTask } from '@tasuki/operations';
import { exitCodes, refuse } from '@tasuki/run-contracts';
import type { MoveType } from '@tasuki/schedule-runner';
import type { Session } from '../../session.ts';
import { inProject, type ProjectFlags } from '../in-project.ts';

export interface MoveTaskFlags extends ProjectFlags {
  by?: string;
  msg?: string;
  meta?: Record<string, string>;
  ref?: Record<string, string>;
  runId?: string;
  force?: boolean;
  allowMultipleDoing?: boolean;
  owner?: string;
  allowOwnerMismatch?: boolean;
}

export function move(session: Session, type: MoveType, flags: MoveTaskFlags): Promise<number> {
  const { task: id, by, msg: reason, meta, ref: refs, runId, force, owner, dryRun } = flags;
  const { allowMultipleDoing, allowOwnerMismatch } = flags;
  return inProject(session, flags, async (where) => {
    if (id === undefined) refuse('no task was named', 'Add --task ID.');
    const event = { by, reason, meta, refs, runId };
    const rules = { force, owner, allowMultipleDoing, allowOwnerMismatch };
    const report = await moveTask(id, type, { ...where, ...event, ...rules, dryRun });
    if (flags.json) session.print(JSON.stringify(report));
    else session.print(dryRun ? `Would ${type} ${id}.` : `${id} is now ${report.status}.`);
    return exitCodes.completed;
  });
}
