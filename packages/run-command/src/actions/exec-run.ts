import { parseExecRun, parseResumeFlags } from '@tasuki/run-options';
import type { AnyRunMode, ExecResumeFlags, ExecRunFlags, Project } from '@tasuki/run-options';
import type { Session } from '../session.ts';
import { inProject } from './in-project.ts';
import { wherePlaced, type PlacementFlags } from './on-workers.ts';
import { underRunLock, type LockFlags } from './run-lock.ts';
import { runScheduled } from './run-tasks.ts';

export type FleetFlags = PlacementFlags & LockFlags;

export function execRun(session: Session, flags: ExecRunFlags & FleetFlags): Promise<number> {
  return inProject(session, flags, (project) => {
    const mode = parseExecRun(flags, project, Date.now());
    const { target } = mode;
    const sharing = target.kind === 'register' ? { shareable: target.worktree, join: target.join } : {};
    return wherePlaced(session, { project, target }, flags, (placed) =>
      underRunLock(session, placed, { name: 'run', ...sharing }, flags, (locked) =>
        dispatch(session, locked, mode, flags),
      ),
    );
  });
}

export function execResume(session: Session, flags: ExecResumeFlags & FleetFlags): Promise<number> {
  return inProject(session, flags, (project) => {
    const mode = parseResumeFlags(flags, Date.now());
    return wherePlaced(session, { project, target: mode.target }, flags, (placed) =>
      underRunLock(session, placed, { name: 'resume' }, flags, (locked) =>
        runScheduled(session, locked, mode, flags),
      ),
    );
  });
}

async function dispatch(
  session: Session,
  project: Project,
  mode: AnyRunMode,
  flags: FleetFlags,
): Promise<number> {
  const { target } = mode;
  switch (target.kind) {
    case 'register':
      return (await import('./run-register.ts')).runItems(session, project, { ...mode, target }, flags);
    case 'job':
      return (await import('./run-job.ts')).runOneJob(session, project, { ...mode, target }, flags);
    case 'in-place':
      return (await import('./run-in-place.ts')).runHere(session, project, { ...mode, target }, flags);
    default:
      return runScheduled(session, project, { ...mode, target }, flags);
  }
}
