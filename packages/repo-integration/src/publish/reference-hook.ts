import { join } from 'node:path';
import type { CommandRunner } from '@tasuki/run-contracts';
import { captureCommand, describeEnd, succeeded } from '@tasuki/run-system';
import { isExecutable } from '../git/hash-files.ts';
import { hooksFolderOf, type Repository } from '../git/repository.ts';
import { SLOW_GIT_TIMEOUT_MS } from '../git/supervised-git.ts';
import type { BranchMove } from './publisher.ts';

/**
 * Tells the user's `reference-transaction` hook of a move, as git would, since it may guard the branch. It can
 * call code that an agent has landed, so the runner starts it. Gives what it said, if it has refused.
 */
export async function tellReferenceHook(
  repo: Repository,
  state: 'prepared' | 'committed' | 'aborted',
  { branch, from, to }: Pick<BranchMove, 'branch' | 'from' | 'to'>,
  commands: CommandRunner,
): Promise<string | undefined> {
  const hook = join(hooksFolderOf(repo), 'reference-transaction');
  if (!isExecutable(hook)) return undefined;
  const { end, output } = await captureCommand(
    commands,
    {
      purpose: 'hook',
      // As git does, the shell runs a hook that names no interpreter.
      argv: ['/bin/sh', '-c', '"$@"', 'sh', hook, state],
      cwd: repo.cwd,
      folders: [],
      env: repo.env,
      input: `${from} ${to} refs/heads/${branch}\n`,
      timeoutMs: SLOW_GIT_TIMEOUT_MS,
    },
    { keep: 4_000 },
  );
  return succeeded(end) ? undefined : `${output}\nThe reference-transaction hook ${describeEnd(end)}.`.trim();
}
