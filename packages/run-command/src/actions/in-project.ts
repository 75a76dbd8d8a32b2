import type { ProjectOptions } from '@tasuki/operations';
import { voiceOf } from '@tasuki/run-options/internal';
import type { Session } from '../session.ts';
import type { Voice } from '../voices/voice.ts';
import { voiceFor, voiceForOutput } from '../voices/voices.ts';

export interface ProjectFlags extends Pick<ProjectOptions, 'project' | 'execDefaults' | 'worktreeBase'> {
  /** The old name of `execDefaults`. */
  agentConfig?: string;
  task?: string;
  json?: boolean;
  dryRun?: boolean;
}

/** Gives `act` the options that choose the project. A refusal is shown in its voice, even if it cannot be opened. */
export async function inProject(
  session: Session,
  flags: ProjectFlags,
  act: (options: ProjectOptions, voice: Voice) => Promise<number>,
): Promise<number> {
  const { cwd, env } = session;
  const { project, execDefaults = flags.agentConfig, worktreeBase } = flags;
  const voice = voiceOf(cwd);
  try {
    return await act({ cwd, env, project, execDefaults, worktreeBase }, voiceFor({ voice }));
  } catch (error) {
    return voiceForOutput({ voice }, flags.json).refuse(session, error);
  }
}
