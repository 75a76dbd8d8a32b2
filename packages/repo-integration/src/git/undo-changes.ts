import { removeWithEmptyParents } from '../worktree/task-worktree.ts';
import type { Checkout } from './checkout.ts';
import { git } from './git.ts';
import { snapshotFiles } from './snapshots.ts';
import { ABSENT, changesBetween, pathsOf } from './trees.ts';

/** Puts back the files that have changed since the snapshot and that `isUnwanted` picks, and gives their paths. */
export async function undoChanges(
  checkout: Checkout,
  snapshot: string,
  isUnwanted: (path: string) => boolean,
): Promise<string[]> {
  const all = await changesBetween(checkout, snapshot, await snapshotFiles(checkout));
  const changes = all.filter(({ path }) => isUnwanted(path));
  const earlier = changes.filter(({ before }) => before.mode !== ABSENT);
  for (const { path, before } of changes)
    if (before.mode === ABSENT) removeWithEmptyParents(checkout.cwd, path);
  if (earlier.length > 0) {
    const restore = ['restore', `--source=${snapshot}`, '--pathspec-from-file=-', '--pathspec-file-nul'];
    await git(checkout, restore, { input: earlier.map(({ path }) => `:(literal)${path}\0`).join('') });
  }
  return pathsOf(changes);
}
