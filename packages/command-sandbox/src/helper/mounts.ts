import { existsSync, statSync } from 'node:fs';
import type { FilesystemConfig } from '@anthropic-ai/sandbox-runtime';
import type { SandboxLimits } from '@tasuki/run-contracts';
import { isInside, pathsAround } from '@tasuki/run-system';

export interface MountPlan {
  filesystem: FilesystemConfig;
  /** Arguments for bubblewrap, to follow the library's. */
  lastMounts: string[];
}

/**
 * For the library a denied folder beats all that is in it, and for Tasuki the longest path decides. They differ
 * where a task's folder lies among the others' in a writable place, such as the temp folder.
 */
export function planMounts({ writable, temp, caches, readOnly, hidden }: SandboxLimits): MountPlan {
  const allowed = [...new Set([...writable, ...temp, ...caches])].filter((path) => existsSync(path));
  // All else is read-only already. For a path that is missing, the library would put a file in its place.
  const denied = readOnly.filter((path) => existsSync(path) && liesIn(allowed, path));
  const plan = (allowWrite: string[], denyWrite: string[], lastMounts: string[]): MountPlan => ({
    filesystem: { allowWrite: literal(allowWrite), denyWrite: literal(denyWrite), denyRead: literal(hidden) },
    lastMounts,
  });
  if (process.platform !== 'linux')
    return plan(
      allowed,
      denied.flatMap((path) => pathsAround(path, allowed)),
      [],
    );

  const reopened = allowed.filter((path) => liesIn(denied, path));
  const within = (paths: readonly string[]): string[] => paths.filter((path) => liesIn(reopened, path));
  const binds = [
    ...reopened.map((path) => ['--bind', path, path] as const),
    ...within(denied).map((path) => ['--ro-bind', path, path] as const),
  ].toSorted((a, b) => a[1].length - b[1].length);
  return plan(
    allowed.filter((path) => !reopened.includes(path)),
    denied,
    [...binds.flat(), ...within(hidden).flatMap(mask)],
  );
}

function liesIn(folders: readonly string[], path: string): boolean {
  return folders.some((folder) => isInside(folder, path));
}

function mask(path: string): string[] {
  return statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
}

/** A folder's name may look like a glob. */
function literal(paths: readonly string[]): { path: string; literal: true }[] {
  return paths.map((path) => ({ path, literal: true }));
}
