import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { git, tempFolder, writeFiles, type FileTree } from '@tasuki/test-kit';

/** A repository with its worktrees and run data, as text that names no place. */
export interface Snapshot {
  files: FileTree;
  /** Every ref with its commits, from `git fast-export`. */
  history: string;
}

const ROOT = '<root>';
/** It would not hold for the line in another folder. */
const CHECKSUM_OF_ROOT = /(<root>.*),"crc":\d+\}$/gm;
const LEFT_OUT = [
  // The history stands for these.
  /^\.git\/(?!config$|HEAD$|info\/|tasuki|worktrees\/)/,
  /^\.git\/worktrees\/[^/]+\/(index$|logs\/)/,
  // These describe a machine and its processes.
  /^\.tasuki\/runs\/(reserve$|(.+\/)?(locks?|processes)\/)/,
];

export function takeSnapshot(root: string): Snapshot {
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((path) => !LEFT_OUT.some((pattern) => pattern.test(path)) && statSync(join(root, path)).isFile())
    .toSorted();
  const read = (path: string) =>
    readFileSync(join(root, path), 'utf8').replaceAll(root, ROOT).replace(CHECKSUM_OF_ROOT, '$1}');
  return {
    files: Object.fromEntries(paths.map((path) => [path, read(path)])),
    history: `${git(root, 'fast-export', '--all')}\n`,
  };
}

/** Gives the new repository's folder. */
export function restoreSnapshot({ files, history }: Snapshot): string {
  const root = tempFolder();
  git(root, 'init', '--quiet');
  execFileSync('git', ['fast-import', '--quiet'], {
    cwd: root,
    env: { PATH: process.env.PATH },
    input: history,
  });
  for (const [path, text] of Object.entries(files)) writeFiles(root, { [path]: text.replaceAll(ROOT, root) });
  for (const [, worktree = ''] of git(root, 'worktree', 'list', '--porcelain').matchAll(
    /^worktree (.+)$/gm,
  )) {
    if (existsSync(worktree)) git(worktree, 'reset', '--quiet');
  }
  return root;
}
