import { rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TasukiError, type RepositoryProgress } from '@tasuki/run-contracts';
import { hasErrorCode } from '@tasuki/run-system';
import type { Folder } from './folder.ts';
import { localFilesOf } from './set-up.ts';
import { git } from '../git/git.ts';
import { attachHead, clearRefLock, tipOf } from '../git/refs.ts';
import type { Repository } from '../git/repository.ts';
import { readStatus, type StatusEntry } from '../git/status.ts';
import type { Supervision } from '../git/supervised-git.ts';
import { changesBetween, commitTree, pathsOf } from '../git/trees.ts';
import { clearStaleLocks, findWorktree, repairIfMoved } from './git-worktrees.ts';

/**
 * One task's place in one repository, from `createTaskWorktree`. Every step records its intent here before
 * it acts, and can be run again after a kill. Steps throw the signal's reason when it aborts.
 */
export interface TaskWorktree extends Supervision {
  repo: Repository;
  /** As last recorded. */
  readonly progress: RepositoryProgress;
  /** Resolves once the change is on disk. */
  record(change: Partial<RepositoryProgress>): Promise<void>;
  /** Where changes that do not land are kept. Only this task worktree writes it. */
  keptRef: string;
  /** Where files that the agent wrote, but that git will not hold, are put. */
  asideDir: string;
  /** Tells the runner's own new files in the worktree, which are no part of the work and are left alone. */
  isRecord(path: string): boolean;
  /** Tells the user where something has been put. */
  onNotice: (message: string) => void;
}

export type WorkCommit = NonNullable<RepositoryProgress['work']>;

/** Undoes what a killed runner left half done. Its processes must have been ended. */
export async function recoverTaskWorktree(taskWorktree: TaskWorktree): Promise<void> {
  const { repo, progress, keptRef } = taskWorktree;
  await repairIfMoved(repo, progress.worktree);
  clearStaleLocks(repo, { path: progress.worktree, branch: progress.branch });
  clearRefLock(repo, keptRef);
  await handOver(taskWorktree);
}

/** Hands the worktree to an agent or a person: from now on, what changes in it is theirs. */
export async function handOver(taskWorktree: TaskWorktree): Promise<void> {
  const { ownedByRunner, worktree, merge } = taskWorktree.progress;
  if (!ownedByRunner || !findWorktree(taskWorktree.repo, worktree)) return;
  if (merge.status !== 'merged') await restoreWork(taskWorktree);
  await taskWorktree.record({ ownedByRunner: false });
}

/** Makes a committed worktree hold the work commit, its local and ignored files, and nothing else. */
export async function restoreWork(taskWorktree: TaskWorktree, knownStatus?: StatusEntry[]): Promise<void> {
  const [worktree, { work }, { branch }] = [
    checkoutOf(taskWorktree),
    committedWork(taskWorktree),
    taskWorktree.progress,
  ];
  await attachHead(worktree, branch);
  const isAtWork = (await tipOf(worktree, branch)) === work.commit;
  let status = isAtWork ? (knownStatus ?? (await readStatus(worktree))) : undefined;
  if (!status || status.some(({ state }) => state === 'changed')) {
    await git(worktree, ['reset', '--quiet', '--hard', '--no-recurse-submodules', work.commit]);
    status = await readStatus(worktree);
  }
  const local = localFilesOf(worktree);
  for (const { state, path } of status) {
    if (state === 'untracked' && !local.has(path) && !taskWorktree.isRecord(path))
      removeWithEmptyParents(worktree.cwd, path);
  }
}

/** Replaces a committed worktree's work with `tree` on `base`. */
export async function replaceWork(
  taskWorktree: TaskWorktree,
  { tree, ...change }: Pick<RepositoryProgress, 'conflict' | 'start'> & { base: string; tree: string },
): Promise<void> {
  const [{ base }, { message }] = [change, committedWork(taskWorktree).work];
  const files = pathsOf(await changesBetween(taskWorktree.repo, base, tree));
  const commit = files.length > 0 ? await commitTree(taskWorktree.repo, tree, [base], message) : base;
  await taskWorktree.record({ conflict: undefined, ...change, work: { commit, tree, message, files } });
  await restoreWork(taskWorktree);
}

export function checkoutOf({ repo, progress }: TaskWorktree): Folder {
  const worktree = findWorktree(repo, progress.worktree);
  if (worktree) return worktree;
  throw new TasukiError('git_failed', `${progress.worktree} is no longer a worktree of this repository`, {
    hint: 'Run `git worktree repair` on that path, or move the folder away. Then resume.',
  });
}

export function baseOf({ progress }: TaskWorktree): string {
  if (!progress.base) throw new Error(`${progress.branch} has not been prepared`);
  return progress.base;
}

/** The commit of the target that the work builds on. */
export function forkPointOf(taskWorktree: TaskWorktree): string {
  return taskWorktree.progress.start?.onto ?? baseOf(taskWorktree);
}

export function committedWork(taskWorktree: TaskWorktree): { base: string; work: WorkCommit } {
  const { work, branch } = taskWorktree.progress;
  if (!work) throw new Error(`The work on ${branch} has not been committed`);
  return { base: baseOf(taskWorktree), work };
}

export function removeWithEmptyParents(top: string, path: string): void {
  rmSync(join(top, path), { recursive: true, force: true });
  try {
    for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) rmdirSync(join(top, folder));
  } catch (error) {
    if (!hasErrorCode(error, 'ENOTEMPTY', 'EEXIST', 'ENOENT')) throw error;
  }
}
