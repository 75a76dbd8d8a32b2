import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Checkout } from '../git/checkout.ts';
import { git } from '../git/git.ts';

const COMMIT_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'];

/** Whether a commit may run a hook. A folder of hooks that the config names may be made by set-up, so it counts. */
export async function hasCommitHooks(repo: Checkout): Promise<boolean> {
  return holdsCommitHooks(join(repo.commonDir, 'hooks')) || (await hooksPathOf(repo)) !== '';
}

/** Empty if the config names no folder. */
export function hooksPathOf(repo: Checkout): Promise<string> {
  return git(repo, ['config', '--type=path', '--default=', 'core.hooksPath'], { hooks: true });
}

/** Tools such as husky keep hooks in an ignored folder. Git runs none, and says nothing, in a worktree without it. */
export function lacksHooks(
  worktree: Checkout,
  { cwd, hooksPath }: Checkout & { hooksPath: string },
): boolean {
  const areIn = (top: string): boolean => holdsCommitHooks(resolve(top, hooksPath));
  return hooksPath !== '' && areIn(cwd) && !areIn(worktree.cwd);
}

function holdsCommitHooks(folder: string): boolean {
  return COMMIT_HOOKS.some((name) => existsSync(join(folder, name)));
}
