import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, eventually, git, tempFolder, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { HOLD, shell, task, taskProject } from './project.ts';

async function reviewed(tasks: object[], check = 'true') {
  const project = taskProject(tasks, { land: 'branch', checks: { test: check } });
  expect((await project.runAll()).code).toBe(0);
  return { ...project, land: (id: string) => project.run('exec', 'land', '--task', id) };
}

test('branches land in order, once each, with a reviewer’s commit and without an agent', async () => {
  const { cwd, land, run, starts } = await reviewed([task('a'), task('b', { needs: ['a'] })]);
  expect(await land('b')).toMatchObject({ code: 1, stderr: expect.stringContaining('Land "a" first') });

  git(cwd, 'switch', '--quiet', 'tasuki/a');
  writeFiles(cwd, { 'a.txt': 'reviewed\n' });
  commitAll(cwd, 'Reword');
  git(cwd, 'switch', '--quiet', 'main');
  expect((await land('a')).stdout).toMatch(/^Landed tasuki\/a on main as \w{7}\.\n$/);
  const { stdout } = await run('exec', 'land', '--task', 'b', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ commit: git(cwd, 'rev-parse', 'main'), checked: true });

  expect(readFileSync(join(cwd, 'a.txt'), 'utf8')).toBe('reviewed\n');
  expect(existsSync(join(cwd, 'b.txt'))).toBe(true);
  expect(starts()).toEqual(['a', 'b']);
  expect((await run('exec', 'status')).stdout).not.toContain('review');
  expect(await land('a')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no branch of the task "a"'),
  });
});

test('a failed check on the merged tree, a conflict or a file in the way moves nothing', async () => {
  const { cwd, land } = await reviewed(
    [task('a'), shell('b', 'echo theirs >README.md'), task('c')],
    'test ! -e a.txt || test ! -e rival.txt',
  );
  writeFiles(cwd, { 'rival.txt': '', 'README.md': 'ours\n' });
  commitAll(cwd, 'Move on');
  writeFiles(cwd, { 'c.txt': 'unsaved' });
  const refs = git(cwd, 'show-ref');

  const reasons = { a: 'the check test exited', b: 'conflict with main in README.md', c: 'would overwrite' };
  for (const [id, reason] of Object.entries(reasons))
    expect(await land(id)).toMatchObject({ code: 1, stderr: expect.stringContaining(reason) });
  expect(git(cwd, 'show-ref')).toBe(refs);
  expect(readFileSync(join(cwd, 'c.txt'), 'utf8')).toBe('unsaved');
  expect(git(cwd, 'worktree', 'list').split('\n')).toHaveLength(1);
});

test('a landing is made again after a kill, and checked again if the target moves', async () => {
  const check = `if [ -e "$SIDE/slow" ]; then ls >>"$SIDE/seen"; ${HOLD}; fi`;
  const { cwd, side, start } = await reviewed([task('a')], check);
  const checksBegun = () => readFileSync(join(side, 'seen'), 'utf8').split('a.txt').length - 1;
  writeFiles(side, { slow: '', seen: '' });
  const killed = start('exec', 'land', '--task', 'a');
  await eventually(() => checksBegun() === 1);
  await killed.kill('SIGKILL');

  const second = start('exec', 'land', '--task', 'a');
  await eventually(() => checksBegun() === 2);
  writeFiles(cwd, { 'new.txt': '' });
  commitAll(cwd, 'Move on');
  writeFiles(side, { go: '' });
  expect((await second.ended).code).toBe(0);
  expect(readFileSync(join(side, 'seen'), 'utf8')).toContain('new.txt');
  expect(git(cwd, 'log', '--first-parent', '--format=%s')).toBe('Merge task a: Do a\nMove on\nStart');
});

test('a fresh clone lands a remote’s branch', async () => {
  const { cwd, run } = await reviewed([task('a')]);
  const clone = tempFolder();
  git(clone, 'clone', '--quiet', '-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', cwd, '.');
  expect((await run('-C', clone, 'exec', 'land', '--task', 'a')).stdout).toContain(
    'Landed origin/tasuki/a on main',
  );
  expect(existsSync(join(clone, 'a.txt'))).toBe(true);
});

test('a landing removes the worktree that a killed one has left', async () => {
  const { cwd, side, start, land } = await reviewed(
    [task('a'), task('b')],
    `if [ -e "$SIDE/slow" ]; then ${HOLD}; fi`,
  );
  writeFiles(side, { slow: '' });
  const killed = start('exec', 'land', '--task', 'a');
  await eventually(() => existsSync(join(side, 'held')));
  await killed.kill('SIGKILL');
  writeFiles(side, { go: '' });
  expect((await land('b')).code).toBe(0);
  expect(git(cwd, 'worktree', 'list').split('\n')).toHaveLength(1);
});
