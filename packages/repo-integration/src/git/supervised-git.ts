import type { CommandRunner } from '@tasuki/run-contracts';
import { captureCommand, describeEnd, localCommands, succeeded } from '@tasuki/run-system';
import { UNATTENDED, type GitSite } from './git.ts';

export interface Supervision {
  /** Where programs are noted while they run, so that the next runner can end them. */
  recordDir: string;
  /** Starts the git commands that run hooks. Default: `localCommands`. */
  commands?: CommandRunner;
  signal?: AbortSignal;
}

export const SLOW_GIT_TIMEOUT_MS: number = 30 * 60_000;
const OUTPUT_LENGTH = 8_000;

/** For a git command that runs hooks or uses the network. Gives what went wrong, if anything did. */
export async function runSupervisedGit(
  { cwd, env }: GitSite,
  args: readonly string[],
  { recordDir, signal, commands = localCommands }: Supervision,
  input?: string,
): Promise<{ end: string; output: string } | undefined> {
  const { end, output } = await captureCommand(
    commands,
    {
      purpose: 'hook',
      argv: ['git', ...args],
      cwd,
      env: { ...env, ...UNATTENDED },
      input,
      timeoutMs: SLOW_GIT_TIMEOUT_MS,
      recordDir,
      signal,
    },
    { keep: OUTPUT_LENGTH },
  );
  if (succeeded(end)) return undefined;
  signal?.throwIfAborted();
  return { end: describeEnd(end), output };
}
