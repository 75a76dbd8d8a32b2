import { posix } from 'node:path';

/** Those between a repository's top and one of its paths, outermost first. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [] : [...foldersAbove(folder), folder];
}
