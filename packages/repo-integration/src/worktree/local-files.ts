import { dirname, join } from 'node:path';
import type { Checkout } from '../git/checkout.ts';
import { statOf } from '../git/hash-files.ts';
import { localFilesOf } from './set-up.ts';
import { stampOf } from './warm/untracked-files.ts';
import { readWarmRecord } from './warm/warm-record.ts';

/**
 * Tells the files that were copied or that set-up made. An ignored folder is listed as a whole, and git shows its
 * files once the work stops ignoring it. Of those, the ones that are as set-up left them count.
 */
export function localFileTest(folder: Checkout): (path: string) => boolean {
  const [{ cwd }, local] = [folder, localFilesOf(folder)];
  const isInListed = (path: string): boolean =>
    path !== '.' && (local.has(`${path}/`) || isInListed(dirname(path)));
  let made: Record<string, string> | undefined;
  return (path) => {
    // A repository that set-up cloned is listed as a folder.
    if (local.has(path) || local.has(`${path}/`)) return true;
    if (!isInListed(dirname(path))) return false;
    made ??= readWarmRecord(folder)?.made ?? {};
    return made[path] === stampOf(cwd, path, statOf(join(cwd, path)));
  };
}
