import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PASS } from '@tasuki/run-contracts';
import { git, writeFiles, type FileTree } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { blocked, land, MARK, sample, textOf } from '../../test/sample.ts';
import { landByMerge, MergeQueue } from '../index.ts';

const WORK = { 'a.txt': 'all of the work\n', 'new/c.txt': 'c\n', 'z.txt': 'z\n' };
const RECORD = '.git/tasuki/merge/publish.json';

/** As a runner and its git leave the checkout, when both die after writing these files. */
async function cutShort(written: FileTree) {
  const { root, repo, committed } = await sample();
  const task = await committed(WORK);
  const [from, to] = git(root, 'rev-parse', 'main', 'task').split('\n');
  const publisher = { pid: spawnSync('true').pid };
  const record = { version: 1, branch: 'main', from, to, checkout: root, publisher };
  writeFiles(root, { [RECORD]: JSON.stringify(record), '.git/index.lock': '', ...written });
  const nextTurn = () =>
    new MergeQueue(repo).turn({ label: 'next' }, async () => git(root, 'status', '--short'));
  return { root, task, nextTurn };
}

test('a git that is killed halfway has its files put back and its lock removed', async () => {
  const { root, committed } = await sample();
  const task = await committed(WORK);
  // Git writes files in order, so it dies with the first two written.
  git(root, 'config', 'filter.fatal.smudge', 'cp a.txt .git/seen; kill -9 $PPID');
  writeFiles(root, { '.git/info/attributes': 'z.txt filter=fatal\n' });
  expect(await land(task)).toMatchObject(blocked('checkout', 'git could not move main'));
  expect(textOf(root, '.git/seen')).toBe(WORK['a.txt']);
  expect([git(root, 'status', '--short'), existsSync(join(root, 'new'))]).toEqual(['', false]);
  git(root, 'config', '--unset', 'filter.fatal.smudge');
  expect(await land(task)).toEqual(PASS);
});

test('the next turn first undoes a dead runner’s half landing, a torn file included', async () => {
  const { root, task, nextTurn } = await cutShort({
    'a.txt': 'all of',
    'new/c.txt': 'c\n',
    'src/b.txt': 'mine\n',
  });
  expect(await nextTurn()).toBe(' M src/b.txt');
  expect(textOf(root, RECORD)).toBeUndefined();
  expect(await land(task)).toEqual(PASS);
});

test('a file that the user has edited since stays, and blocks the queue until it is put back', async () => {
  const { root, nextTurn } = await cutShort({ 'a.txt': 'mine\n', 'new/c.txt': 'c\n' });
  expect(await nextTurn()).toMatchObject(blocked('checkout', 'neither the old content nor the new: a.txt'));
  expect(textOf(root, 'a.txt')).toBe('mine\n');
  git(root, 'restore', 'a.txt');
  expect(await nextTurn()).toBe('');
});

test('records land with the work, and replace their uncommitted copies in the checkout', async () => {
  const { root, repo, committed } = await sample();
  const task = await committed(WORK);
  writeFiles(root, { 'state.txt': 'running\n' });
  const records = { message: 'Records', files: { 'state.txt': 'done\n', 'run.log': 'ignored\n' } };
  const verdict = await new MergeQueue(repo).turn({ label: 'one' }, (publish) =>
    landByMerge(task, { mark: MARK, message: 'Land', publish, records }),
  );
  expect(verdict).toEqual(PASS);
  expect([textOf(root, 'state.txt'), textOf(root, 'run.log')]).toEqual(['done\n', undefined]);
  expect(git(root, 'status', '--short')).toBe('');
});
