import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { refuseUnknownOptions } from '@tasuki/run-system';
import type { Checkout } from '../../git/checkout.ts';
import { statOf } from '../../git/hash-files.ts';
import { discardPrivateFolder, findPrivateFolder, listPrivateFolders } from '../private/private-folder.ts';
import { removeTree } from '../untrusted-files.ts';
import { poolFolderOf, tryPoolFolder } from './pool.ts';

/** Removes the warm folders that no task and no check has, and that were last used `before` a time. Gives their paths. */
export async function pruneWarmFolders(
  repo: Checkout,
  options: { before?: number; dryRun?: boolean } = {},
): Promise<string[]> {
  refuseUnknownOptions('pruneWarmFolders', options, { before: true, dryRun: true });
  const { before = Infinity, dryRun = false } = options;
  const pruned: string[] = [];
  for (const top of listPrivateFolders(repo)) {
    const [path, gitDir] = [poolFolderOf(top), findPrivateFolder(repo, top)?.gitDir];
    if (!path || (gitDir && (statOf(join(gitDir, 'index'))?.mtimeMs ?? 0) > before)) continue;
    if (!existsSync(path)) {
      if (!dryRun) await discardPrivateFolder(repo, top);
      continue;
    }
    const poolFolder = await tryPoolFolder(path);
    if (!poolFolder) continue;
    try {
      pruned.push(path);
      if (dryRun) continue;
      await discardPrivateFolder(repo, top);
      await removeTree(path);
      rmSync(poolFolder.recordDir, { recursive: true, force: true });
    } finally {
      poolFolder.lock.release();
    }
  }
  return pruned;
}
