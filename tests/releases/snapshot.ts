import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { git, tempFolder, writeFiles, type FileTree } from '@tasuki/test-kit';
import { expect } from 'vitest';

/** A repository with its worktrees and run data, as text that names no place. */
export interface Snapshot {
  /** Less those that git has as they are. */
  files: FileTree;
  /** Every ref with its commits, from `git fast-export`. */
  history: string;
  /** What the files name and no ref reaches, such as the snapshots of a run in place. */
  objects?: GitObject[];
  /** The files whose change is in their worktree's index. */
  staged?: string[];
}

interface GitObject {
  type: string;
  /** From `git cat-file -p`. */
  text: string;
}

const ROOT = '<root>';
/** It would not hold for the line in another folder. */
const CHECKSUM_OF_ROOT = /(<root>.*),"crc":\d+\}$/gm;
const WORKER_IN_LOG = /(?<=^--- on the worker ).+/gm;
const LEFT_OUT = [
  // The history stands for these.
  /^\.git\/(?!config$|HEAD$|info\/|tasuki|worktrees\/)/,
  /^\.git\/worktrees\/[^/]+\/(index$|logs\/)/,
  // These describe a machine and its processes.
  /^(\.tasuki\/|\.git\/tasuki-)runs\/(reserve$|(.+\/)?(locks?|processes)\/)/,
  /\/\.locks\//,
];

export function takeSnapshot(root: string): Snapshot {
  const changed = listFiles(root, 'diff', 'HEAD', '--name-only');
  const tracked = listFiles(root, 'ls-files');
  expect(
    tracked.filter((path) => path.startsWith('..')),
    'files outside the repository',
  ).toEqual([]);
  expect(
    changed.filter((path) => !existsSync(join(root, path))),
    'deleted files',
  ).toEqual([]);
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((path) => !LEFT_OUT.some((pattern) => pattern.test(path)) && statSync(join(root, path)).isFile())
    // What a link leads to is there under its own name.
    .filter((path) => realpathSync(join(root, path)) === join(root, path))
    .filter((path) => changed.includes(path) || !tracked.includes(path))
    .toSorted();
  const read = (path: string) =>
    readFileSync(join(root, path), 'utf8')
      .replaceAll(root, ROOT)
      .replace(WORKER_IN_LOG, '<worker>')
      .replace(CHECKSUM_OF_ROOT, '$1}');
  const files = Object.fromEntries(paths.map((path) => [path, read(path)]));
  return {
    files,
    history: `${git(root, 'fast-export', '--all')}\n`,
    objects: objectsNamedIn(root, files),
    staged: listFiles(root, 'diff', '--cached', '--name-only'),
  };
}

/** Gives the new repository's folder. */
export function restoreSnapshot({ files, history, objects = [], staged = [] }: Snapshot): string {
  const root = tempFolder();
  git(root, 'init', '--quiet');
  pipeGit(root, ['fast-import', '--quiet'], history);
  for (const { type, text } of objects)
    pipeGit(
      root,
      type === 'tree' ? ['mktree', '--missing'] : ['hash-object', '-t', type, '-w', '--stdin'],
      text,
    );
  for (const [path, text] of Object.entries(files)) writeFiles(root, { [path]: text.replaceAll(ROOT, root) });
  for (const worktree of worktreesOf(root)) {
    git(worktree, 'reset', '--quiet');
    pipeGit(worktree, ['checkout-index', '--index', '--stdin'], git(worktree, 'ls-files', '--deleted'));
  }
  for (const path of staged) git(dirname(join(root, path)), 'add', basename(path));
  return root;
}

function worktreesOf(root: string): string[] {
  const paths = git(root, 'worktree', 'list', '--porcelain').match(/(?<=^worktree ).+$/gm) ?? [];
  return paths.filter((path) => existsSync(path));
}

/** What a git command lists in all the worktrees, as paths from the root. */
function listFiles(root: string, ...args: string[]): string[] {
  return worktreesOf(root).flatMap((worktree) =>
    (git(worktree, ...args).match(/.+/g) ?? []).map((path) => relative(root, join(worktree, path))),
  );
}

function objectsNamedIn(root: string, files: FileTree): GitObject[] {
  const named =
    Object.values(files)
      .join()
      .match(/\b[0-9a-f]{40}\b/g) ?? [];
  const listed = git(root, 'rev-list', '--objects', '--no-object-names', '--ignore-missing', ...named);
  const reachable = git(root, 'rev-list', '--objects', '--glob=refs/*');
  return listed
    .split('\n')
    .filter((id) => !reachable.includes(id))
    .map((id) => ({ type: git(root, 'cat-file', '-t', id), text: pipeGit(root, ['cat-file', '-p', id]) }));
}

/** Keeps every byte, where the test kit's `git` trims. */
function pipeGit(cwd: string, args: string[], input = ''): string {
  return execFileSync('git', args, { cwd, env: { PATH: process.env.PATH }, input, encoding: 'utf8' });
}
