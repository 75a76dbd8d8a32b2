import { PASS } from '@tasuki/run-contracts';
import { git, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { blocked, commitFiles, land, MARK, sample, textOf } from '../../test/sample.ts';
import { adoptLanding, catchUp, foreseeRefusal, landByMerge, landOnBranch, MergeQueue } from '../index.ts';

const WORK = { 'a.txt': 'work\n' };

test('a landing is a merge with trailers, and leaves the user’s other edits as they are', async () => {
  const { root, committed } = await sample();
  const task = await committed(WORK);
  const sides = git(root, 'rev-parse', 'main', 'task^', 'task^{tree}');
  writeFiles(root, { 'src/b.txt': 'mine\n' });
  expect(await land(task)).toEqual(PASS);

  const commit = git(root, 'rev-parse', 'main');
  expect(git(root, 'rev-parse', 'main^1', 'main^2^', 'main^2^{tree}')).toBe(sides);
  expect(git(root, 'log', '-1', '--format=%B')).toBe('Land\n\nTasuki-Task: one\nTasuki-Task-Hash: abc');
  expect([textOf(root, 'a.txt'), git(root, 'status', '--short')]).toEqual(['work\n', ' M src/b.txt']);
  expect(task.progress.merge).toMatchObject({ status: 'merged', commit });
  expect(git(root, 'log', '-1', '--format=%(trailers)', 'main^2')).toBe('Tasuki-Work: one abc');
});

test('an uncommitted file in the way is foreseen, blocks the landing and is kept', async () => {
  const { root, repo, committed } = await sample();
  const task = await committed(WORK);
  writeFiles(root, { 'a.txt': 'mine\n' });
  const reason = `landing would overwrite your uncommitted files in ${root}: a.txt`;
  expect(await foreseeRefusal(repo, 'main', ['a.txt', 'src/b.txt'])).toMatchObject({ reason });
  expect(await land(task)).toMatchObject(blocked('checkout', reason));
  expect(textOf(root, 'a.txt')).toBe('mine\n');
  git(root, 'stash');
  expect(await land(task)).toEqual(PASS);
});

test('an ignored file of the user’s is not overwritten either', async () => {
  const { root, committed } = await sample();
  const task = await committed({ '.gitignore': '', '.env': 'work\n' });
  writeFiles(root, { '.env': 'mine\n' });
  expect(await land(task)).toMatchObject(blocked('checkout', ': .env'));
  expect(textOf(root, '.env')).toBe('mine\n');
});

test('with another branch checked out, only the target’s ref moves', async () => {
  const { root, committed } = await sample();
  const task = await committed(WORK);
  git(root, 'switch', '--create', 'other');
  expect(await land(task)).toEqual(PASS);
  expect([git(root, 'show', 'main:a.txt'), git(root, 'show', 'other:a.txt')]).toEqual(['work', 'a']);
  expect([textOf(root, 'a.txt'), git(root, 'status', '--short')]).toEqual(['a\n', '']);
});

test('a target that has moved, even backwards, takes the work only once it has caught up', async () => {
  const { root, committed } = await sample();
  commitFiles(root, { 'dropped.txt': '' });
  const task = await committed(WORK);
  git(root, 'reset', '--hard', 'HEAD~1');
  expect(await land(task)).toBe('moved');
  await adoptLanding(task, MARK);
  expect([task.progress.merge.status, textOf(root, 'a.txt')]).toEqual(['publishing', 'a\n']);
  await catchUp(task);
  expect(await land(task)).toEqual(PASS);
  expect([textOf(root, 'a.txt'), textOf(root, 'dropped.txt')]).toEqual(['work\n', undefined]);
});

test('a landing that got through unrecorded is adopted by its trailers, though its id has changed', async () => {
  const { root, repo, open, committed } = await sample();
  const killed = await committed(WORK);
  const landing = new MergeQueue(repo).turn({ label: 'one' }, (publish) =>
    landByMerge(killed, {
      mark: MARK,
      message: 'Land',
      publish: (publication) => publish(publication).then(() => Promise.reject(new Error('killed'))),
    }),
  );
  await expect(landing).rejects.toThrow('killed');
  git(root, 'commit', '--amend', '--no-edit', '--date=2020-01-01T00:00:00Z');

  const task = await open();
  await adoptLanding(task, { ...MARK, hash: 'edited' });
  expect(task.progress.merge.status).toBe('publishing');
  await adoptLanding(task, MARK);
  expect(task.progress.merge).toMatchObject({ status: 'merged', commit: git(root, 'rev-parse', 'main') });
});

test('a landing on the branch marks its tip, and leaves the target', async () => {
  const { root, committed } = await sample();
  const task = await committed(WORK);
  await landOnBranch(task, MARK);
  expect(git(root, 'rev-parse', 'task^')).toBe(git(root, 'rev-parse', 'main'));
  expect(git(root, 'log', '-1', '--format=%(trailers)', 'task')).toBe(
    'Tasuki-Task: one\nTasuki-Task-Hash: abc',
  );
  expect(task.progress.merge).toMatchObject({ status: 'merged', onBranch: true });
});
