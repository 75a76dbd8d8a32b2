import { join } from 'node:path';
import type { SandboxLimits } from '@tasuki/run-contracts';
import { listFolder } from './list-folder.ts';
import { isInside } from './real-path.ts';

/** For a real path. */
export function mayWrite({ writable, temp, caches, readOnly }: SandboxLimits, path: string): boolean {
  const longest = (folders: readonly string[]): number =>
    Math.max(0, ...folders.filter((folder) => isInside(folder, path)).map(({ length }) => length));
  return longest([...writable, ...temp, ...caches]) > longest(readOnly);
}

/** For a real path. */
export function isHidden({ hidden }: SandboxLimits, path: string): boolean {
  return hidden.some((folder) => isInside(folder, path));
}

/** Paths that cover all that `path` holds now, except for `spared`. It is for rules that can make no exception. */
export function pathsAround(path: string, spared: readonly string[]): string[] {
  if (spared.includes(path)) return [];
  if (!spared.some((other) => isInside(path, other))) return [path];
  return listFolder(path).flatMap((name) => pathsAround(join(path, name), spared));
}
