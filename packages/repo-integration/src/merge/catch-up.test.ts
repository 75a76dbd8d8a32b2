import { PASS } from '@tasuki/run-contracts';
import { git, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { commitFiles, filesChanged, land, sample, textOf } from '../../test/sample.ts';
import { catchUp, commitWork, handOver } from '../index.ts';

test('the work moves onto the target’s tip, without a commit that the user has dropped', async () => {
  const { root, path, committed } = await sample();
  commitFiles(root, { 'dropped.txt': '' });
  const task = await committed({ 'a.txt': 'work\n' });
  git(root, 'reset', '--hard', 'HEAD~1');
  const tip = commitFiles(root, { 'src/b.txt': 'theirs\n' });
  expect(await catchUp(task)).toEqual(PASS);
  expect([git(root, 'rev-parse', 'task^'), task.progress.base]).toEqual([tip, tip]);
  expect(filesChanged(root, 'main', 'task')).toEqual(['a.txt']);
  expect(textOf(path, 'src/b.txt')).toBe('theirs\n');
});

test('a conflict changes nothing unless markers are asked for, and they must be resolved', async () => {
  const { root, path, committed } = await sample();
  const task = await committed({ 'a.txt': 'work\n' });
  commitFiles(root, { 'a.txt': 'theirs\n' });
  const before = task.progress;
  const conflict = { kind: 'revise', feedback: { from: 'conflict', text: 'conflict with main in a.txt' } };
  expect(await catchUp(task)).toMatchObject(conflict);
  expect([task.progress, textOf(path, 'a.txt')]).toEqual([before, 'work\n']);

  expect(await catchUp(task, { markConflict: true })).toMatchObject(conflict);
  expect(textOf(path, 'a.txt')).toMatch(/^<{7} \w+\nwork\n={7}\ntheirs\n>{7} /);
  await handOver(task);
  writeFiles(path, { 'other.txt': '' });
  expect(await commitWork(task, { message: 'Work' })).toMatchObject({
    kind: 'revise',
    feedback: { text: 'the conflict with main is not resolved in a.txt' },
  });

  writeFiles(path, { 'a.txt': 'both\n' });
  expect(await commitWork(task, { message: 'Work' })).toEqual(PASS);
  expect(await land(task)).toEqual(PASS);
  expect(textOf(root, 'a.txt')).toBe('both\n');
});

test('a conflict that has no markers is not resolved by doing nothing', async () => {
  const { root, committed } = await sample();
  const task = await committed({ 'a.txt': 'work\n' });
  git(root, 'rm', 'a.txt');
  commitFiles(root, {});
  await catchUp(task, { markConflict: true });
  await handOver(task);
  expect(await commitWork(task, { message: 'Work' })).toMatchObject({ feedback: { from: 'conflict' } });
});

test('a target that was merged in by hand is not counted as the task’s work', async () => {
  const { root, path, edited } = await sample();
  const task = await edited();
  commitFiles(path, { 'a.txt': 'work\n' });
  const tip = commitFiles(root, { 'src/b.txt': 'theirs\n' });
  git(path, 'pull', '--no-rebase', '--no-edit', root, 'main');
  await commitWork(task, { message: 'Work' });
  expect(task.progress).toMatchObject({ base: tip, work: { files: ['a.txt'] } });
});
