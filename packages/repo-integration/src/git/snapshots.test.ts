import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { git, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { sample } from '../../test/sample.ts';
import { absorbChanges, hasSnapshot, listUndone, snapshotFiles, summarizeChanges } from '../index.ts';

test('changes are told from the user’s own uncommitted files, and the index is left alone', async () => {
  const { root, repo } = await sample();
  writeFiles(root, { 'staged.txt': '', 'untracked.txt': '' });
  git(root, 'add', 'staged.txt');
  const start = await snapshotFiles(repo);
  writeFiles(root, { 'a.txt': 'work\n', 'new.txt': 'new\n', 'debug.log': '', 'record.txt': '' });
  rmSync(join(root, 'src/b.txt'));
  const { files, summary } = await summarizeChanges(repo, start, ({ path }) => path !== 'record.txt');
  expect(files).toEqual([
    { path: 'a.txt', status: 'M' },
    { path: 'new.txt', status: '??' },
    { path: 'src/b.txt', status: 'D' },
  ]);
  expect(summary).toContain('3 files changed');
  expect(git(root, 'diff', '--cached', '--name-only')).toBe('staged.txt');
});

test('what the user changes during a pause is absorbed into the start', async () => {
  const { root, repo } = await sample();
  const start = await snapshotFiles(repo);
  writeFiles(root, { 'work.txt': '' });
  const paused = await snapshotFiles(repo);
  writeFiles(root, { 'a.txt': 'mine\n' });
  const { files } = await summarizeChanges(repo, await absorbChanges(repo, start, paused), () => true);
  expect(files).toEqual([{ path: 'work.txt', status: '??' }]);
});

test('a snapshot tells which files were put back, until git prunes it', async () => {
  const { root, repo } = await sample();
  writeFiles(root, { 'a.txt': 'uncommitted\n' });
  const start = await snapshotFiles(repo);
  writeFiles(root, { 'src/b.txt': 'work\n', 'new.txt': '' });
  expect(await listUndone(repo, start, ['a.txt', 'src/b.txt', 'new.txt', 'gone.txt'])).toEqual([
    'a.txt',
    'gone.txt',
  ]);
  expect(await hasSnapshot(repo, start)).toBe(true);
  git(root, 'prune');
  expect(await hasSnapshot(repo, start)).toBe(false);
});
