import { openProject } from '@tasuki/operations';
import type { Project, ProjectChoice } from '@tasuki/run-options';
import { voiceOf } from '@tasuki/run-options/internal';
import type { Session } from '../session.ts';
import { voiceForOutput } from '../voices/voices.ts';

export interface ProjectFlags extends ProjectChoice {
  /** The old name of `execDefaults`. */
  agentConfig?: string;
  task?: string;
  json?: boolean;
  dryRun?: boolean;
}

/** Opens the project for `act`. A refusal is shown in its voice, even if it cannot be opened. */
export async function inProject(
  session: Session,
  flags: ProjectFlags,
  act: (project: Project) => Promise<number>,
): Promise<number> {
  const { project, execDefaults = flags.agentConfig, worktreeBase, workers } = flags;
  try {
    const opened = await openProject(session.cwd, session.env, {
      project,
      execDefaults,
      worktreeBase,
      workers,
      writesCache: !flags.dryRun,
    });
    return await act(await holderOf(opened, flags.task));
  } catch (error) {
    return voiceForOutput({ voice: voiceOf(session.cwd) }, flags.json).refuse(session, error);
  }
}

async function holderOf(project: Project, taskId: string | undefined): Promise<Project> {
  const { oneOffs } = project;
  if (!oneOffs || taskId === undefined) return project;
  return (await oneOffs.schedule.readNodes()).some(({ id }) => id === taskId) ? oneOffs : project;
}
