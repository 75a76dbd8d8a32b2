import { join } from 'node:path';
import type { BlockReason } from '@tasuki/run-contracts';
import { refuseUnknownOptions } from '@tasuki/run-system';
import type { Checkout } from '../../git/checkout.ts';
import { git } from '../../git/git.ts';
import { readStatus } from '../../git/status.ts';
import type { Supervision } from '../../git/supervised-git.ts';
import type { Folder } from '../folder.ts';
import type { WorktreeSetUp } from '../set-up.ts';
import { fillFolder } from './fill-folder.ts';
import { linkSiblings, takePoolFolder, topIn } from './pool.ts';

/** A place that no agent has touched, with a folder for each repository. Only its holder uses it. */
export interface CheckFolder {
  /** Where the holder notes the programs that it runs here, so that the next one can end them. */
  recordDir: string;
  /** The top of a repository's folder. It is the same for each holder of this place. */
  pathOf(name: string): string;
  /** Leaves each folder its commit, the copies, what set-up makes and compilers' caches. Set-up runs if it must. */
  checkOut(
    commits: readonly { name: string; repo: Checkout; commit: string; setUp: WorktreeSetUp }[],
    supervision?: Omit<Supervision, 'recordDir'>,
  ): Promise<BlockReason | undefined>;
  checkoutOf(name: string): Folder;
  /** The tracked files that have changed since `checkOut`. */
  changedFiles(name: string): Promise<string[]>;
  /** Puts those back, and leaves all other files. */
  restoreTracked(name: string): Promise<void>;
  release(): void;
}

/**
 * Takes the first free place of the project `repo`, and never waits. `names` are the repositories, with the
 * project's own last. Places for another `use` are never those of checks.
 */
export async function leaseCheckFolder(
  repo: Checkout,
  options: { baseDir: string; names: readonly string[]; use?: string },
): Promise<CheckFolder> {
  refuseUnknownOptions('leaseCheckFolder', options, { baseDir: true, names: true, use: true });
  const { baseDir, names, use = 'check' } = options;
  const { path: poolFolder, recordDir, lock } = await takePoolFolder(repo, baseDir, use);
  const pathOf = (name: string): string =>
    names.length > 1 ? join(poolFolder, name) : topIn(repo, poolFolder);
  const folders = new Map<string, Folder>();
  const checkoutOf = (name: string): Folder => {
    const folder = folders.get(name);
    if (!folder) throw new Error(`${name} has not been checked out`);
    return folder;
  };
  return {
    recordDir,
    pathOf,
    checkoutOf,
    checkOut: async (commits, { commands, signal } = {}) => {
      await linkSiblings(repo, poolFolder, names.map(pathOf));
      const beside: string[] = [];
      for (const { name, repo: source, commit, setUp } of commits) {
        const filling = { top: pathOf(name), commit, setUp, beside };
        const { folder, problem } = await fillFolder(source, filling, { commands, signal, recordDir });
        folders.set(name, folder);
        if (problem) return problem;
        beside.push(commit);
      }
      return undefined;
    },
    changedFiles: async (name) =>
      (await readStatus(checkoutOf(name))).flatMap(({ state, path }) => (state === 'changed' ? path : [])),
    restoreTracked: async (name) => {
      await git(checkoutOf(name), ['reset', '--quiet', '--hard', '--no-recurse-submodules']);
    },
    release: () => lock.release(),
  };
}
