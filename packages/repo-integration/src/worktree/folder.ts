import { dirname } from 'node:path';
import type { Checkout } from '../git/checkout.ts';

/**
 * A folder that Tasuki has made for agents or checks, as Tasuki's own git sees it: with the user's objects,
 * refs and config, and nothing that a program in the folder can write. Its `env` is for that git alone.
 */
export interface Folder extends Checkout {
  /** The user's checkout. */
  repo: Checkout;
  /** The folder as programs in it see it. Only a `CommandRunner` may start git there. */
  inner: Checkout;
}

export function folderOf(
  repo: Checkout,
  cwd: string,
  gitDir: string,
  inner: Pick<Checkout, 'gitDir' | 'commonDir'>,
): Folder {
  // Should its `.git` go missing, git must fail, and not find the user's checkout further up.
  const env = { ...repo.env, GIT_CEILING_DIRECTORIES: dirname(cwd) };
  return {
    cwd,
    gitDir,
    commonDir: repo.commonDir,
    env: { ...env, GIT_DIR: gitDir, GIT_WORK_TREE: cwd },
    repo,
    inner: { cwd, env, ...inner },
  };
}

/** Whether it holds a repository of its own. If not, it is a linked worktree. */
export function isPrivate({ gitDir, inner }: Folder): boolean {
  return inner.gitDir !== gitDir;
}
