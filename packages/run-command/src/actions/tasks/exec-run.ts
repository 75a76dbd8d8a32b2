import { projectFor } from '@tasuki/operations';
import {
  parseExecRun,
  parseResumeFlags,
  runFlagsIn,
  type AnyRunMode,
  type ExecResumeFlags,
  type ExecRunFlags,
} from '@tasuki/run-options';
import type { Session } from '../../session.ts';
import { inProject } from '../in-project.ts';
import { WorkCommand, type WorkCommandFlags } from './work-command.ts';
import { runScheduled } from './run-tasks.ts';

export function execRun(session: Session, flags: ExecRunFlags & WorkCommandFlags): Promise<number> {
  return inProject(session, flags, async (where) => {
    const project = await projectFor(where, { task: flags.task, dryRun: flags.dryRun });
    const mode = parseExecRun(runFlagsIn(flags), project, Date.now());
    return dispatch(new WorkCommand({ name: 'run', session, flags, where, project, mode }), mode.target);
  });
}

export function execResume(session: Session, flags: ExecResumeFlags & WorkCommandFlags): Promise<number> {
  return inProject(session, flags, async (where) => {
    const project = await projectFor(where, { task: flags.task, dryRun: flags.dryRun });
    const mode = parseResumeFlags(runFlagsIn(flags), Date.now());
    return runScheduled(
      new WorkCommand({ name: 'resume', session, flags, where, project, mode }),
      mode.target,
    );
  });
}

async function dispatch(command: WorkCommand, target: AnyRunMode['target']): Promise<number> {
  switch (target.kind) {
    case 'register':
      return (await import('../register/run-items.ts')).runSomeItems(command, target);
    case 'job':
      return (await import('./run-job.ts')).runOneJob(command, target);
    case 'in-place':
      return (await import('./run-in-place.ts')).runHere(command, target);
    default:
      return runScheduled(command, target);
  }
}
