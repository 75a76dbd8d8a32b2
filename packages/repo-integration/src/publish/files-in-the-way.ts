import { chmodSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Checkout } from '../git/checkout.ts';
import { fieldsOf, git } from '../git/git.ts';
import { statOf } from '../git/hash-files.ts';
import { findPhantoms } from '../git/phantoms.ts';
import { readStatus } from '../git/status.ts';
import {
  ABSENT,
  parseChanges,
  pathsOf,
  RAW_DIFF,
  stagedChanges,
  SUBMODULE,
  type FileChange,
} from '../git/trees.ts';

/** A file that git reports as changed, though it holds what was checked out. `mode` is set if that differs. */
export interface Phantom {
  path: string;
  mode?: number;
}

/** Those of the files that git would refuse to replace: for the user's changes, or for none. */
export async function uncommittedAmong(
  checkout: Checkout,
  files: readonly string[],
): Promise<{ changed: string[]; phantoms: Phantom[] }> {
  const dirty = new Set((await readStatus(checkout, { ignored: true })).map(({ path }) => path));
  const suspects = new Set(files.filter((path) => dirty.has(path)));
  if (suspects.size === 0) return { changed: [], phantoms: [] };
  const staged = new Set(pathsOf(await stagedChanges(checkout, 'HEAD')));
  const unstaged = parseChanges(await git(checkout, ['diff-files', ...RAW_DIFF])).filter(
    ({ path }) => suspects.has(path) && !staged.has(path),
  );
  const phantoms = (await findPhantoms(checkout, unstaged)).map(({ path, before, after }) => ({
    path,
    mode: before.mode === after.mode ? undefined : statOf(join(checkout.cwd, path))?.mode,
  }));
  for (const { path } of phantoms) suspects.delete(path);
  return { changed: [...suspects], phantoms };
}

/** The untracked files where the changes add one, or need a folder. Git would overwrite those that it ignores. */
export async function untrackedInTheWay(
  checkout: Checkout,
  changes: readonly FileChange[],
): Promise<string[]> {
  const obstacleAt = (path: string): string[] => {
    if (statOf(join(checkout.cwd, path))) return [path];
    for (let above = dirname(path); above !== '.'; above = dirname(above))
      if (statOf(join(checkout.cwd, above))?.isDirectory() === false) return [above];
    return [];
  };
  const added = changes.filter(({ before, after }) => before.mode === ABSENT && after.mode !== SUBMODULE);
  const obstacles = new Set(pathsOf(added).flatMap(obstacleAt));
  if (obstacles.size === 0) return [];
  const pathspecs = Array.from(obstacles, (path) => `:(literal)${path}`);
  return fieldsOf(await git(checkout, ['ls-files', '-z', '--others', '--', ...pathspecs]));
}

/** Git replaces a missing file without complaint, and can write each of these again. */
export function removePhantoms({ cwd }: Checkout, phantoms: readonly Phantom[]): void {
  for (const { path } of phantoms) rmSync(join(cwd, path), { force: true });
}

/** Whether or not the landing has got through, each file that is still tracked is back, with its mode. */
export async function restorePhantoms(checkout: Checkout, phantoms: readonly Phantom[]): Promise<void> {
  const missing = phantoms.filter(({ path }) => !statOf(join(checkout.cwd, path)));
  const input = missing.map(({ path }) => `${path}\0`).join('');
  // Exit 1 is for a file that the landing has deleted.
  if (input) await git(checkout, ['checkout-index', '-z', '--stdin'], { input, accept: [1] });
  for (const { path, mode } of phantoms)
    if (mode !== undefined && statOf(join(checkout.cwd, path))?.isFile())
      chmodSync(join(checkout.cwd, path), mode);
}
