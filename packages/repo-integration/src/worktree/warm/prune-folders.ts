import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { refuseUnknownOptions } from '@tasuki/run-system';
import type { Checkout } from '../../git/checkout.ts';
import { statOf } from '../../git/hash-files.ts';
import { discardPrivateFolder, findPrivateFolder, listPrivateFolders } from '../private/private-folder.ts';
import { removeTree } from '../untrusted-files.ts';
import { slotOf, trySlot } from './slots.ts';

/** Removes the warm folders that no task and no check has, and that were last used `before` a time. Gives their paths. */
export async function pruneWarmFolders(
  repo: Checkout,
  options: { before?: number; dryRun?: boolean } = {},
): Promise<string[]> {
  refuseUnknownOptions('pruneWarmFolders', options, { before: true, dryRun: true });
  const { before = Infinity, dryRun = false } = options;
  const pruned: string[] = [];
  for (const top of listPrivateFolders(repo)) {
    const [path, gitDir] = [slotOf(top), findPrivateFolder(repo, top)?.gitDir];
    if (!path || (gitDir && (statOf(join(gitDir, 'index'))?.mtimeMs ?? 0) > before)) continue;
    if (!existsSync(path)) {
      if (!dryRun) await discardPrivateFolder(repo, top);
      continue;
    }
    const slot = await trySlot(path);
    if (!slot) continue;
    try {
      pruned.push(path);
      if (dryRun) continue;
      await discardPrivateFolder(repo, top);
      await removeTree(path);
      rmSync(slot.recordDir, { recursive: true, force: true });
    } finally {
      slot.lock.release();
    }
  }
  return pruned;
}
