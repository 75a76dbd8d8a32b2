import { TasukiError, type Command, type CommandRunner, type Refusal } from '@tasuki/run-contracts';
import {
  captureCommand,
  describeEnd,
  FailingLines,
  localCommands,
  refusalsOf,
  secretMask,
  succeeded,
  type CapturedOutput,
} from '@tasuki/run-system';
import { UNATTENDED, type GitOptions, type GitSite } from './git.ts';

export interface Supervision {
  /** Where programs are noted while they run, so that the next runner can end them. */
  recordDir: string;
  /** Starts the git commands that run hooks. Default: `localCommands`. */
  commands?: CommandRunner;
  signal?: AbortSignal;
}

/** `folders` puts git and its hooks in the sandbox, and is where they may write. */
type Confinement = Pick<Command, 'folders'>;

export const SLOW_GIT_TIMEOUT_MS: number = 30 * 60_000;
const OUTPUT_LENGTH = 8_000;

/** For a git command that runs hooks or uses the network. Gives what went wrong, if anything did. */
export async function runSupervisedGit(
  site: GitSite,
  args: readonly string[],
  supervision: Supervision & Confinement,
  input?: string,
): Promise<{ end: string; output: string; refused: readonly Refusal[] } | undefined> {
  const lines = new FailingLines(secretMask(site.env));
  const { end } = await captureGit(site, args, supervision, input, (text) => lines.write(text));
  return succeeded(end) ? undefined : { end: describeEnd(end), output: lines.text, refused: refusalsOf(end) };
}

/** Has `runGit` start a command that runs hooks. Without a `signal` and a `recordDir`, a kill of the runner lets it finish. */
export function throughRunner(supervision: Partial<Supervision> & Confinement): GitOptions['start'] {
  return async (site, args, input) => {
    const { end, stdout, stderr } = await captureGit(site, args, supervision, input);
    if (end.kind === 'exited') return { code: end.code, stdout, stderr };
    throw new TasukiError('git_failed', `git ${describeEnd(end)} in ${site.cwd}`);
  };
}

async function captureGit(
  { cwd, env }: GitSite,
  args: readonly string[],
  { recordDir, signal, folders, commands = localCommands }: Partial<Supervision> & Confinement,
  input?: string,
  onOutput?: (text: string) => void,
): Promise<CapturedOutput> {
  const captured = await captureCommand(
    commands,
    {
      purpose: 'hook',
      argv: ['git', ...args],
      cwd,
      folders,
      env: { ...env, ...UNATTENDED },
      input,
      onOutput,
      timeoutMs: SLOW_GIT_TIMEOUT_MS,
      recordDir,
      signal,
    },
    { keep: OUTPUT_LENGTH },
  );
  if (!succeeded(captured.end)) signal?.throwIfAborted();
  return captured;
}
