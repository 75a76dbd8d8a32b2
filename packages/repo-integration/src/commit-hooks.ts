import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkout } from './checkout.ts';
import { git } from './git.ts';

const COMMIT_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'];

/** Whether a commit may run a hook. A folder of hooks that the config names may be made by set-up, so it counts. */
export async function hasCommitHooks(repo: Checkout): Promise<boolean> {
  if (COMMIT_HOOKS.some((name) => existsSync(join(repo.commonDir, 'hooks', name)))) return true;
  return (await git(repo, ['config', '--default=', 'core.hooksPath'])) !== '';
}
