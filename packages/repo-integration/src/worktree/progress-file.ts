import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { refuse, repositoryProgressSchema, type RepositoryProgress } from '@tasuki/run-contracts';
import { readStored, refuseUnknownOptions, writeAtomically, type StoredFormat } from '@tasuki/run-system';
import * as z from 'zod';
import { runGit } from '../git/git.ts';
import { tipOf } from '../git/refs.ts';
import type { Repository } from '../git/repository.ts';
import { stateFolderOf, type ProgressStore } from './create-task-worktree.ts';
import { findFolder } from './place.ts';

export interface ProgressFile extends ProgressStore {
  /** Once the worktree has been cleared, lets a new task use the branch's name. Files that were set aside stay. */
  remove(): void;
}

const FORMAT: StoredFormat<{ progress: RepositoryProgress }> = {
  name: 'progress of the task’s worktree',
  version: 1,
  schema: z.object({ version: z.literal(1), progress: repositoryProgressSchema }),
  remedy: 'Save what you need of the worktree. Then remove it, its branch and this file, and start again.',
};

/** The saved progress of the task on `branch`, wherever its worktree is, or else that of a new task at `path`. */
export async function openProgressFile(
  repo: Repository,
  options: { branch: string; path: string },
): Promise<ProgressFile> {
  refuseUnknownOptions('openProgressFile', options, { branch: true, path: true });
  const { branch, path } = options;
  if (!branch || !path) refuse('openProgressFile needs a branch and a path');
  const file = join(stateFolderOf(repo, branch), 'progress.json');
  let progress = readStored(FORMAT, file)?.progress ?? (await newProgress(repo, branch, resolve(path)));
  return {
    read: () => progress,
    record: async (change) => {
      const next = { ...progress, ...change };
      await writeAtomically(file, JSON.stringify({ version: FORMAT.version, progress: next }));
      progress = next;
    },
    remove: () => rmSync(file, { force: true }),
  };
}

/** Preparing clears the branch and the worktree, so they must not be somebody else's. */
async function newProgress(repo: Repository, branch: string, worktree: string): Promise<RepositoryProgress> {
  const check = await runGit(repo, ['check-ref-format', '--branch', branch], { accept: [128] });
  if (check.stdout.trim() !== branch) refuse(`"${branch}" is not a valid name for a branch`);
  if (await tipOf(repo, branch))
    refuse(`the branch ${branch} exists, and has no saved progress`, 'Give the task a branch of its own.');
  if (findFolder(repo, worktree))
    refuse(`${worktree} is already a worktree`, 'Give the task a path of its own.');
  return {
    name: 'project',
    target: repo.branch,
    branch,
    worktree,
    ownedByRunner: false,
    merge: { status: 'pending' },
  };
}
