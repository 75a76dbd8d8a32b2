import { existsSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TasukiError, type RepositoryProgress } from '@tasuki/run-contracts';
import { followLinks, hasErrorCode } from '@tasuki/run-system';
import { isPrivate, type Folder } from './folder.ts';
import { localFileTest } from './local-files.ts';
import { git } from '../git/git.ts';
import { attachHead, currentBranch, readGitFile, tipOf, whereCheckedOut } from '../git/refs.ts';
import type { Repository } from '../git/repository.ts';
import { readStatus, type StatusEntry } from '../git/status.ts';
import type { Supervision } from '../git/supervised-git.ts';
import { changesBetween, commitTree, pathsOf } from '../git/trees.ts';
import { isLinkedElsewhere } from './git-worktrees.ts';
import { shareHead } from './inner-git.ts';
import { findFolder, findUsedFolder, type FolderKind } from './place.ts';
import { copyRefs, hasInnerRepository } from './private/inner-repository.ts';

/**
 * One task's place in one repository, from `createTaskWorktree`. Every step records its intent here before
 * it acts, and can be run again after a kill. Steps throw the signal's reason when it aborts.
 */
export interface TaskWorktree extends Supervision {
  repo: Repository;
  /** What is made at `progress.worktree`. A folder that is there already stays what it is. */
  kind: FolderKind;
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

/** Holds the work commit's id for as long as the runner has left the folder as that commit has it. */
const SETTLED = 'tasuki-settled';

/** Hands the worktree to an agent or a person: from now on, what changes in it is theirs. */
export async function handOver(taskWorktree: TaskWorktree): Promise<void> {
  const { ownedByRunner, worktree, merge } = taskWorktree.progress;
  const folder = findUsedFolder(taskWorktree.repo, worktree);
  if (!ownedByRunner || !folder) return;
  if (merge.status !== 'merged' && !isSettled(taskWorktree, folder)) await restoreWork(taskWorktree);
  // They may want to merge the target as it is now.
  if (merge.status !== 'merged' && isPrivate(folder) && hasInnerRepository(folder)) await copyRefs(folder);
  await taskWorktree.record({ ownedByRunner: false });
}

/** Before the runner starts something that may write in a committed worktree. `restoreWork` must follow. */
export function expectLeftovers(taskWorktree: TaskWorktree): void {
  rmSync(join(checkoutOf(taskWorktree).gitDir, SETTLED), { force: true });
}

/** If so, whatever differs from the work commit is a person's. */
export function isSettled({ progress }: TaskWorktree, { gitDir }: Folder): boolean {
  return readGitFile(gitDir, SETTLED) === progress.work?.commit;
}

/** Git does not know that a private folder has the branch, so it lets the user check it out too. */
export async function requireBranchFree({
  repo,
  progress: { branch, worktree },
}: TaskWorktree): Promise<void> {
  const mayBeOut = existsSync(join(repo.commonDir, 'worktrees')) || (await currentBranch(repo)) === branch;
  const holder = mayBeOut ? await whereCheckedOut(repo, branch) : undefined;
  if (!holder || holder === followLinks(worktree) || isLinkedElsewhere(repo, holder)) return;
  throw new TasukiError('git_failed', `the branch ${branch} is checked out in ${holder}`, {
    hint: 'Switch to another branch there, then resume.',
  });
}

/** Makes a committed worktree hold the work commit, its local and ignored files, and nothing else. */
export async function restoreWork(taskWorktree: TaskWorktree, knownStatus?: StatusEntry[]): Promise<void> {
  const [worktree, { work }, { branch }] = [
    checkoutOf(taskWorktree),
    committedWork(taskWorktree),
    taskWorktree.progress,
  ];
  expectLeftovers(taskWorktree);
  await attachHead(worktree, branch);
  const isAtWork = (await tipOf(worktree, branch)) === work.commit;
  let status = isAtWork ? (knownStatus ?? (await readStatus(worktree))) : undefined;
  if (!status || status.some(({ state }) => state === 'changed')) {
    await git(worktree, ['reset', '--quiet', '--hard', '--no-recurse-submodules', work.commit]);
    status = await readStatus(worktree);
  }
  const isLocal = localFileTest(worktree);
  for (const { state, path } of status) {
    if (state === 'untracked' && !isLocal(path) && !taskWorktree.isRecord(path))
      removeWithEmptyParents(worktree.cwd, path);
  }
  await shareHead(worktree);
  writeFileSync(join(worktree.gitDir, SETTLED), work.commit);
}

/** Replaces a committed worktree's work with `tree` on `base`. */
export async function replaceWork(
  taskWorktree: TaskWorktree,
  { tree, ...change }: Pick<RepositoryProgress, 'conflict' | 'start'> & { base: string; tree: string },
): Promise<void> {
  const [{ base }, { message }] = [change, committedWork(taskWorktree).work];
  if (isPrivate(checkoutOf(taskWorktree))) await requireBranchFree(taskWorktree);
  const files = pathsOf(await changesBetween(taskWorktree.repo, base, tree));
  const commit = files.length > 0 ? await commitTree(taskWorktree.repo, tree, [base], message) : base;
  await taskWorktree.record({ conflict: undefined, ...change, work: { commit, tree, message, files } });
  await restoreWork(taskWorktree);
}

export function checkoutOf({ repo, progress }: TaskWorktree): Folder {
  const worktree = findFolder(repo, progress.worktree);
  if (worktree) return worktree;
  throw new TasukiError('git_failed', `${progress.worktree} is no longer a worktree of this repository`, {
    hint: 'If its files are still there, run `git worktree repair` on that path or move it away. Then resume.',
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
