import { cpSync, mkdirSync, type Stats } from 'node:fs';
import { basename, join } from 'node:path';
import { listPaths } from '../commit/path-matcher.ts';
import { readStatus, type StatusEntry } from '../git/status.ts';
import type { Folder } from './folder.ts';
import { localFilesOf, setUpTimeOf } from './set-up.ts';
import { vacate } from './untrusted-files.ts';
import { isCache, walk } from './warm/untracked-files.ts';

export interface Aside {
  /** Where the files are put. */
  asideDir: string;
  /** Tells the runner's own files, which are saved elsewhere. */
  isRecord?: (path: string) => boolean;
  onNotice: (message: string) => void;
}

/** Folders that a command fills. A few changed files in one may be a patch by hand. Many are its work. */
const GENERATED =
  /^(node_modules|\.?venv|\.tox|\.nox|vendor|Pods|target|dist|coverage|\.(next|nuxt|svelte-kit|yarn|pnpm-store))$/;
const LIMITS = {
  generated: { files: 50, bytes: 5 * 2 ** 20 },
  other: { files: 2_000, bytes: 200 * 2 ** 20 },
};
const WORTHLESS = /(^|\/)(__pycache__|\.pytest_cache|\.DS_Store)$/;

/** Before a folder goes or is used again: copies out what has been written in it that no commit holds, and names it. */
export async function keepIgnoredFiles(
  folder: Folder,
  { asideDir, isRecord, onNotice }: Aside,
  known?: readonly StatusEntry[],
): Promise<void> {
  const [local, readyAt] = [localFilesOf(folder), setUpTimeOf(folder) ?? Infinity];
  const [kept, passedOver]: [string[], string[]] = [[], []];
  for (const { state, path } of known ?? (await readStatus(folder, { ignored: true }))) {
    if (state !== 'ignored' && !(state === 'untracked' && local.has(path))) continue;
    const root = path.replace(/\/$/, '');
    const files = writtenFiles(folder.cwd, root, local.has(path) ? readyAt : -Infinity);
    const limit = LIMITS[GENERATED.test(basename(root)) ? 'generated' : 'other'];
    if (files.size > limit.files || [...files.values()].reduce((sum, size) => sum + size, 0) > limit.bytes)
      passedOver.push(path);
    else kept.push(...[...files.keys()].filter((file) => !isRecord?.(file)));
  }
  for (const path of kept) copyOut(folder.cwd, path, asideDir);
  if (kept.length > 0)
    onNotice(`ignored and local files do not land, so ${listPaths(kept)} went to ${asideDir}`);
  if (passedOver.length > 0)
    onNotice(`ignored files are not kept where they are too many or too large: ${listPaths(passedOver)}`);
}

/** The sizes of the files and links at or below `root` that were written after `since`. */
function writtenFiles(top: string, root: string, since: number): Map<string, number> {
  const files = new Map<string, number>();
  // A file that is moved in keeps its own time. One that pnpm links into another folder changes its inode's.
  const isNew = ({ mtimeMs, ctimeMs, nlink }: Stats): boolean => (nlink > 1 ? mtimeMs : ctimeMs) > since;
  walk(top, root, (path, stats) => {
    if (!stats || WORTHLESS.test(path) || isCache(top, path)) return false;
    if ((stats.isFile() || stats.isSymbolicLink()) && isNew(stats)) files.set(path, stats.size);
    return true;
  });
  return files;
}

function copyOut(top: string, path: string, asideDir: string): void {
  mkdirSync(asideDir, { recursive: true });
  cpSync(join(top, path), vacate(asideDir, path), { verbatimSymlinks: true });
}
