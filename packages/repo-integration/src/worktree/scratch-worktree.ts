import { mkdirSync, realpathSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { readStored, refuseUnknownOptions, writeAtomically, type StoredFormat } from '@tasuki/run-system';
import * as z from 'zod';
import { findCheckout, noCommitYet, type Checkout } from '../git/checkout.ts';
import { git } from '../git/git.ts';
import { deleteBranch } from '../git/refs.ts';
import type { Folder } from './folder.ts';
import { clearStaleLocks, findWorktree, openWorktree, removeWorktree } from './git-worktrees.ts';

export interface ScratchWorktree {
  path: string;
  branch: string;
  /** The same subfolder as the `cwd` that it was opened from. */
  cwd: string;
  /** For Tasuki's own git. */
  folder: Folder;
  /** Removes the worktree and its branch unless there are changed files, new files or new commits. */
  removeIfUntouched(): Promise<boolean>;
}

const START: StoredFormat<{ commit: string }> = {
  name: 'record of the worktree’s start',
  version: 1,
  schema: z.object({ version: z.literal(1), commit: z.string() }),
  remedy: 'Delete the file.',
};

/** A worktree from HEAD for one agent call. One that a killed run left is adopted with its files. */
export async function openScratchWorktree(options: {
  cwd: string;
  path: string;
  branch: string;
  env?: NodeJS.ProcessEnv;
}): Promise<ScratchWorktree> {
  refuseUnknownOptions('openScratchWorktree', options, { cwd: true, path: true, branch: true, env: true });
  const { checkout, head } = await findCheckout(options.cwd, options.env ?? process.env);
  if (!head) throw noCommitYet(checkout);
  const place = { path: resolve(options.path), branch: options.branch };
  clearStaleLocks(checkout, place);
  const worktree = await openWorktree(checkout, place, head);
  const start = await rememberStart(worktree, head);
  const cwd = join(place.path, relative(checkout.cwd, realpathSync(options.cwd)));
  mkdirSync(cwd, { recursive: true });
  return {
    ...place,
    cwd,
    folder: worktree,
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
async function rememberStart({ gitDir }: Checkout, head: string): Promise<string> {
  const file = join(gitDir, 'tasuki-start.json');
  const known = readStored(START, file);
  if (!known) await writeAtomically(file, JSON.stringify({ version: START.version, commit: head }));
  return known?.commit ?? head;
}

async function isUntouched(worktree: Checkout, branch: string, start: string): Promise<boolean> {
  const status = ['status', '--porcelain', '--untracked-files=normal', '--ignore-submodules=none'];
  if ((await git(worktree, status)) !== '') return false;
  const tips = await git(worktree, ['rev-parse', 'HEAD', `refs/heads/${branch}`], { accept: [128] });
  return tips === `${start}\n${start}`;
}
