import { existsSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { listFolder } from '@tasuki/run-system';
import { fieldsOf, git } from '../../git/git.ts';
import { statOf } from '../../git/hash-files.ts';
import type { Folder } from '../folder.ts';
import { isPlainFolder, removeTree } from '../untrusted-files.ts';
import type { CommitFiles } from './commit-files.ts';

/** By path, with each folder before what it holds: a text that changes when the file does. */
export type Stamps = Map<string, string>;

/**
 * Caches whose tools check each entry against its sources, and which hold nothing that a command would
 * run or import. Outputs, such as `dist` or `target/debug/app`, are never among them. Nor is ESLint's
 * cache, which misses a fault that a change in one file causes in another.
 */
const CACHES =
  /(^|\/)(node_modules\/\.(cache|vite|vitest)|\.(mypy_cache|ruff_cache|gradle|turbo|parcel-cache|zig-cache)|\.(next|nx|angular)\/cache|site-packages\/(.*\/)?__pycache__)$/;
const CARGO_CACHES = ['.fingerprint', 'build', 'deps', 'incremental'];
/** A cache in one of these would leave the folder there for a set-up that must start from nothing. */
const IN_PACKAGES = /(^|\/)(node_modules|site-packages)\//;

const CACHE = 'cache';
/** For a name that is not UTF-8, which cannot be reached. */
const UNREACHABLE = '?';

/** Everything in the folder that its index does not have, ignored or not, and its submodules' files. */
export async function stampUntracked(folder: Folder, { folders, submodules }: CommitFiles): Promise<Stamps> {
  const { cwd } = folder;
  const others = fieldsOf(await git(folder, ['ls-files', '--others', '--directory', '-z']));
  const roots = [
    ...others.map((path) => path.replace(/\/$/, '')),
    // Git never lists a `.git`.
    ...folders.map((path) => `${path}/.git`).filter((path) => existsSync(join(cwd, path))),
    ...[...submodules, '.git/modules']
      .filter((path) => isPlainFolder(cwd, path))
      .flatMap((path) => listFolder(join(cwd, path)).map((name) => `${path}/${name}`)),
  ];
  const stamps: Stamps = new Map();
  for (const root of roots)
    walk(cwd, root, (path, stats) => {
      // `git status` writes a submodule's index again.
      if (!/^\.git\/modules\/.*\/index$/.test(path)) stamps.set(path, stampOf(cwd, path, stats));
      return stamps.get(path) !== CACHE;
    });
  return stamps;
}

/** Those that must be as they are for set-up to count as done. Python's own cache goes by whole seconds, so it never stays. */
export function lastingStamps(stamps: Stamps): Record<string, string> {
  return Object.fromEntries(
    [...stamps].filter(([path, stamp]) => stamp !== CACHE && !path.includes('__pycache__')),
  );
}

/** Removes all but the caches and what set-up has `made`. Without that, the packages' caches go too. */
export async function sweep(top: string, stamps: Stamps, made?: Record<string, string>): Promise<void> {
  const kept = new Set(Object.keys(made ?? {}));
  for (const [path, stamp] of stamps)
    if (stamp === CACHE && (made || !IN_PACKAGES.test(path)))
      for (let part = path; part !== '.'; part = dirname(part)) kept.add(part);
  for (const [path, stamp] of stamps) {
    const goesWithFolder = stamps.has(dirname(path)) && !kept.has(dirname(path));
    if (kept.has(path) || goesWithFolder) continue;
    if (stamp === UNREACHABLE) throw new Error(`${path} cannot be removed by name`);
    await removeTree(join(top, path));
  }
}

/** Visits `path` and all below it, but follows no link. A folder is entered if `visit` says so. */
export function walk(top: string, path: string, visit: (path: string, stats?: Stats) => boolean): void {
  const stats = statOf(join(top, path));
  if (visit(path, stats) && stats?.isDirectory())
    for (const name of listFolder(join(top, path))) walk(top, `${path}/${name}`, visit);
}

export function isCache(top: string, path: string): boolean {
  return (
    CACHES.test(path) ||
    (CARGO_CACHES.includes(basename(path)) && existsSync(join(top, dirname(path), '.fingerprint')))
  );
}

export function stampOf(top: string, path: string, stats: Stats | undefined): string {
  if (!stats) return UNREACHABLE;
  if (!stats.isSymbolicLink() && isCache(top, path)) return CACHE;
  // Not the time of the inode's change: pnpm and uv link one file into many folders.
  return stats.isDirectory() ? `${stats.mode}` : `${stats.mode} ${stats.size} ${stats.mtimeMs} ${stats.ino}`;
}
