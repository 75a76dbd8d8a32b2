import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { unlessMissing } from '@tasuki/run-system/internal';
import { findCheckout, noCommitYet, type Checkout } from './checkout.ts';
import { git } from './git.ts';
import { deleteBranch } from './refs.ts';
import { clearStaleLocks, findWorktree, openWorktree, removeWorktree } from './worktrees.ts';

export interface ScratchWorktree {
  path: string;
  branch: string;
  /** The same subfolder as the `cwd` that it was opened from. */
  cwd: string;
  /** Removes the worktree and its branch unless there are changed files, new files or new commits. */
  removeIfUntouched(): Promise<boolean>;
}

/** A worktree from HEAD for one agent call. One that a killed run left is adopted with its files. */
export async function openScratchWorktree(options: {
  cwd: string;
  path: string;
  branch: string;
  env?: NodeJS.ProcessEnv;
}): Promise<ScratchWorktree> {
  const { checkout, head } = await findCheckout(options.cwd, options.env ?? process.env);
  if (!head) throw noCommitYet(checkout);
  const place = { path: resolve(options.path), branch: options.branch };
  clearStaleLocks(checkout, place);
  const worktree = await openWorktree(checkout, place, head);
  const start = rememberStart(worktree, head);
  const cwd = join(place.path, relative(checkout.cwd, realpathSync(options.cwd)));
  mkdirSync(cwd, { recursive: true });
  return {
    ...place,
    cwd,
    removeIfUntouched: async () => {
      if (!findWorktree(checkout, place.path) || !(await isUntouched(worktree, place.branch, start)))
        return false;
      await removeWorktree(checkout, place.path);
      await deleteBranch(checkout, place.branch, start);
      return true;
    },
  };
}

/** The user's HEAD may have moved on by the time the worktree is adopted. */
function rememberStart({ gitDir }: Checkout, head: string): string {
  const file = join(gitDir, 'tasuki-start');
  const known = unlessMissing(() => readFileSync(file, 'utf8'));
  if (!known) writeFileSync(file, head);
  return known || head;
}

async function isUntouched(worktree: Checkout, branch: string, start: string): Promise<boolean> {
  const status = ['status', '--porcelain', '--untracked-files=normal', '--ignore-submodules=none'];
  if ((await git(worktree, status)) !== '') return false;
  const tips = await git(worktree, ['rev-parse', 'HEAD', `refs/heads/${branch}`], { accept: [128] });
  return tips === `${start}\n${start}`;
}
