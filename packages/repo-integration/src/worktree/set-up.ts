import { existsSync, lstatSync, statSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import type { BlockReason } from '@tasuki/run-contracts';
import {
  readStored,
  refuseUnknownOptions,
  unlessMissing,
  writeAtomically,
  type StoredFormat,
} from '@tasuki/run-system';
import * as z from 'zod';
import type { Checkout } from '../git/checkout.ts';
import { fieldsOf, git } from '../git/git.ts';
import { statOf } from '../git/hash-files.ts';
import { pathMatcher } from '../commit/path-matcher.ts';
import { readStatus } from '../git/status.ts';
import { dirtySubmodules, fillSubmodules } from './submodules.ts';
import type { Supervision } from '../git/supervised-git.ts';

export interface WorktreeSetUp {
  /** Paths or globs of untracked files to copy from the user's checkout. */
  copy: readonly string[];
  /** Runs the project's set-up command in a worktree. */
  run?: (cwd: string) => Promise<BlockReason | undefined>;
}

/** Written last, so it also marks a worktree as ready. */
const LOCAL_FILES = 'tasuki-local-files.json';
const FORMAT: StoredFormat<{ files: string[] }> = {
  name: 'list of the worktree’s local files',
  version: 1,
  schema: z.object({ version: z.literal(1), files: z.array(z.string()) }),
  remedy: 'Write {"version":1,"files":[…]} there, with the copied and installed files that must not land.',
};

/** Gives a new worktree its submodules, copied files and set-up. */
export async function setUpWorktree(
  repo: Checkout,
  worktree: Checkout,
  { copy, run }: WorktreeSetUp,
  supervision: Supervision,
): Promise<BlockReason | undefined> {
  const noSubmodules = await fillSubmodules(worktree, supervision);
  if (noSubmodules) return noSubmodules;
  const copied = await copyFiles(repo, worktree, copy);
  const noSetUp = await run?.(worktree.cwd);
  if (noSetUp) return noSetUp;
  const made = run || copied.length > 0 ? await settleAfterSetUp(worktree) : [];
  await markSetUp(worktree, [...new Set([...copied, ...made])]);
  return undefined;
}

/** Adds the copies and the set-up to a worktree that was left without them, and already holds work. */
export async function setUpInUse(
  repo: Checkout,
  worktree: Checkout,
  setUp: WorktreeSetUp,
): Promise<BlockReason | undefined> {
  refuseUnknownOptions('setUpInUse', setUp, { copy: true, run: true });
  const { copy, run } = setUp;
  const listStatus = async (): Promise<string[]> =>
    (await readStatus(worktree, { ignored: true })).flatMap(({ state, path }) =>
      state === 'changed' ? [] : path,
    );
  const work = new Set(await listStatus());
  const copied = await copyFiles(repo, worktree, copy);
  const problem = await run?.(worktree.cwd);
  const made = (await listStatus()).filter((path) => !work.has(path));
  await markSetUp(worktree, [...new Set([...localFilesOf(worktree), ...copied, ...made])]);
  return problem;
}

export function markSetUp({ gitDir }: Checkout, localFiles: readonly string[]): Promise<void> {
  return writeAtomically(
    join(gitDir, LOCAL_FILES),
    JSON.stringify({ version: FORMAT.version, files: localFiles }),
  );
}

export function isSetUp({ gitDir }: Checkout): boolean {
  return existsSync(join(gitDir, LOCAL_FILES));
}

/** The files that were copied or that set-up made. They are never committed. */
export function localFilesOf({ gitDir }: Checkout): Set<string> {
  return new Set(readStored(FORMAT, join(gitDir, LOCAL_FILES))?.files);
}

/** When set-up ended, in epoch ms. */
export function setUpTimeOf({ gitDir }: Checkout): number | undefined {
  return statSync(join(gitDir, LOCAL_FILES), { throwIfNoEntry: false })?.mtimeMs;
}

export function editedLocalFiles(worktree: Checkout): string[] {
  const readyAt = setUpTimeOf(worktree) ?? Infinity;
  return [...localFilesOf(worktree)].filter((path) => {
    const stats = unlessMissing(() => lstatSync(join(worktree.cwd, path)));
    return stats?.isFile() && stats.mtimeMs > readyAt;
  });
}

async function copyFiles(repo: Checkout, worktree: Checkout, patterns: readonly string[]): Promise<string[]> {
  // Git narrows the search to the part of each pattern that comes before any glob.
  const roots = patterns
    .filter((pattern) => !pattern.startsWith('!'))
    .map((pattern) => pattern.replace(/^\/|[^/]*[*?[{(].*$/g, '') || '.')
    .filter((root) => statOf(join(repo.cwd, root)))
    .map((root) => `:(literal)${root}`);
  if (roots.length === 0) return [];
  const untracked = fieldsOf(await git(repo, ['ls-files', '--others', '-z', '--', ...roots]));
  // Other worktrees show as folders, and are passed over.
  const files = untracked.filter((path) => !path.endsWith('/')).filter(pathMatcher(patterns));
  for (const path of files)
    await cp(join(repo.cwd, path), join(worktree.cwd, path), { verbatimSymlinks: true });
  return files;
}

/** Lists what set-up made, and undoes its changes to tracked files, which are no part of the task. */
async function settleAfterSetUp(worktree: Checkout): Promise<string[]> {
  const status = await readStatus(worktree, { ignored: true });
  if (status.some(({ state }) => state === 'changed')) await git(worktree, ['reset', '--quiet', '--hard']);
  const made = status.filter(({ state }) => state !== 'changed').map(({ path }) => path);
  return [...made, ...(await dirtySubmodules(worktree))];
}
