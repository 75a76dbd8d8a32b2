import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { git, runCli, tempFolder, worktreeOf, writeFiles } from '@tasuki/test-kit';
import { expect, onTestFinished, test } from 'vitest';
import { shell, task, taskProject } from './project.ts';

const draft = shell('one', 'echo work >draft.txt; exit 1');

test('a check cannot use a package that only the checkout has', async () => {
  const p = taskProject(
    [shell('one', `echo "require('mine')" >main.js`)],
    { checks: { test: 'node main.js' }, repairs: 0 },
    { '.gitignore': 'node_modules\n', 'main.js': '' },
  );
  writeFiles(p.cwd, { 'node_modules/mine/index.js': '' });
  expect((await p.runAll()).stdout).toContain("Cannot find module 'mine'");
  expect(p.landed()).toEqual([]);
});

test('a blocked task leaves none of its files below the checkout, and doctor names their folder', async () => {
  const p = taskProject([draft]);
  await p.runAll();
  const worktree = worktreeOf(p.cwd, 'tasuki/one');
  expect(existsSync(join(worktree, 'draft.txt'))).toBe(true);
  expect(readdirSync(p.cwd, { recursive: true }).join('\n')).not.toContain('draft.txt');
  expect((await p.run('doctor')).stdout).toContain(`1 worktree in ${join(worktree, '..')}`);
});

test('tasks in turn share one set-up, as their checks do, and pruning removes both folders', async () => {
  const log = join(tempFolder(), 'set-ups');
  const p = taskProject([task('one'), task('two', { needs: ['one'] })], {
    checks: { test: 'test -f ready' },
    worktree: { setup: `pwd >>${log}; touch ready`, inputs: ['package.json'] },
  });
  expect((await p.runAll()).code).toBe(0);
  const folders = readFileSync(log, 'utf8').trim().split('\n');
  expect(folders.map((folder) => basename(dirname(folder)))).toEqual(['check-1', 'agent-1']);
  await p.run('runs', 'prune');
  expect(folders.filter((folder) => existsSync(folder))).toEqual([]);
});

test('XDG_STATE_HOME chooses the folder', async () => {
  const [p, state] = [taskProject([draft]), tempFolder()];
  await runCli(['exec', 'run', '--auto'], { cwd: p.cwd, env: { ...p.env, XDG_STATE_HOME: state } });
  expect(worktreeOf(p.cwd, 'tasuki/one')).toContain(join(state, 'tasuki/worktrees'));
});

test.for([
  ['is the repository', '.'],
  ['cannot hold a folder', '/dev/null'],
])('with a home that %s, worktrees are still outside', async ([, home]) => {
  const p = taskProject([draft]);
  await runCli(['exec', 'run', '--auto'], { cwd: p.cwd, env: { ...p.env, HOME: resolve(p.cwd, home) } });
  const worktree = worktreeOf(p.cwd, 'tasuki/one');
  expect(worktree).toMatch(/\/var\/tmp\/tasuki-[^/]+\/one$/);
  onTestFinished(() => rmSync(join(worktree, '..'), { recursive: true }));
});

test('a new clone at the same path neither trips over the old one’s work nor loses it', async () => {
  const [p, copy] = [taskProject([draft]), tempFolder()];
  cpSync(p.cwd, copy, { recursive: true });
  await p.runAll();
  const old = worktreeOf(p.cwd, 'tasuki/one');
  rmSync(p.cwd, { recursive: true });
  cpSync(copy, p.cwd, { recursive: true });
  writeFiles(p.cwd, { '.tasuki/tasks.yaml': JSON.stringify({ tasks: [task('one')] }) });
  git(p.cwd, 'commit', '--all', '--message', 'Mend the task');

  expect((await p.runAll()).code).toBe(0);
  expect([p.landed(), existsSync(join(old, 'draft.txt'))]).toEqual([['one'], true]);
});
