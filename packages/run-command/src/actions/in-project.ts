import { findReader, type ProjectOptions } from '@tasuki/operations';
import type { OutputStyle } from '@tasuki/run-options';
import type { Session } from '../session.ts';
import { outputStyleOf } from '../render/output-style.ts';

export interface ProjectFlags extends Pick<ProjectOptions, 'project' | 'execDefaults' | 'worktreeBase'> {
  /** The old name of `execDefaults`. */
  agentConfig?: string;
  task?: string;
  json?: boolean;
  dryRun?: boolean;
}

/** Gives `act` the options that choose the project. A refusal is shown in its style, even if it cannot be opened. */
export async function inProject(
  session: Session,
  flags: ProjectFlags,
  act: (options: ProjectOptions, style: OutputStyle) => Promise<number>,
): Promise<number> {
  const { cwd, env } = session;
  const { project, execDefaults = flags.agentConfig, worktreeBase } = flags;
  const reader = await findReader(cwd);
  try {
    return await act({ cwd, env, project, execDefaults, worktreeBase }, outputStyleOf(reader));
  } catch (error) {
    return outputStyleOf(reader, flags.json).refuse(session, error);
  }
}
