import { cpSync, existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import type { Checkout } from '../git/checkout.ts';
import { fieldsOf, git } from '../git/git.ts';
import { isExecutable, statOf } from '../git/hash-files.ts';
import { hooksFolderOf, readSettings, type Repository } from '../git/repository.ts';
import { removeWithEmptyParents } from '../worktree/task-worktree.ts';

export const COMMIT_HOOKS: readonly string[] = [
  'pre-commit',
  'prepare-commit-msg',
  'commit-msg',
  'post-commit',
];

export interface CommitHooks {
  /** The user's, if they must run in place of those that git finds in the task's folder. */
  folder?: string;
  /** Files of the user's that are in the task's folder for this commit only. */
  lent: readonly string[];
}

/** Whether a commit may run a hook. A folder of hooks that the config names may be made by set-up, so it counts. */
export async function hasCommitHooks(repo: Checkout): Promise<boolean> {
  return hooksIn(join(repo.commonDir, 'hooks')).length > 0 || (await readSettings(repo)).hooksPath !== '';
}

export function judgesMessages(repo: Repository): boolean {
  return hooksIn(hooksFolderOf(repo)).includes('commit-msg');
}

/**
 * Git skips a hook that is missing, and says nothing. So the task's own hooks run, as set-up or the work has left
 * them, only if they include each kind that the user has. Otherwise the user's do.
 */
export async function withCommitHooks<T>(
  repo: Repository,
  worktree: Checkout,
  commit: (hooks: CommitHooks) => Promise<T>,
): Promise<T> {
  const users = hooksFolderOf(repo);
  const wanted = hooksIn(users);
  if (wanted.length === 0) return commit({ lent: [] });
  const lent = await ignoredHookFiles(repo, worktree);
  try {
    for (const path of lent) cpSync(join(repo.cwd, path), join(worktree.cwd, path), { dereference: true });
    const own = resolve(
      worktree.cwd,
      await git(worktree, ['rev-parse', '--git-path', 'hooks'], { hooks: true }),
    );
    const isComplete = wanted.every((name) => hooksIn(own).includes(name));
    return await commit({ folder: isComplete ? undefined : users, lent });
  } finally {
    for (const path of lent) removeWithEmptyParents(worktree.cwd, path);
  }
}

/** Those that the task's folder lacks. Husky's tracked hooks are started by, or read, ignored files in `.husky/_`. */
async function ignoredHookFiles(repo: Repository, worktree: Checkout): Promise<string[]> {
  const folder = relative(repo.cwd, hooksFolderOf(repo));
  if (!repo.hooksPath || isAbsolute(repo.hooksPath) || /^(\.\.|\.git)?(\/|$)/.test(folder)) return [];
  const ignored = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard'];
  // A copy must not go through a link of the agent's.
  const isFree = (path: string): boolean =>
    path === '.' || (!statOf(join(worktree.cwd, path))?.isSymbolicLink() && isFree(dirname(path)));
  return fieldsOf(await git(repo, [...ignored, '--', `:(literal)${folder}/`])).filter(
    (path) => isFree(path) && !existsSync(join(worktree.cwd, path)) && existsSync(join(repo.cwd, path)),
  );
}

/** Git runs only those that are executable. */
function hooksIn(folder: string): string[] {
  return COMMIT_HOOKS.filter((name) => isExecutable(join(folder, name)));
}
