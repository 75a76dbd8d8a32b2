import { PASS } from '@tasuki/run-contracts';
import { git, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { blocked, commitFiles, filesChanged, sample, textOf } from '../../test/sample.ts';
import { clearTaskWorktree, commitWork, handOver } from '../index.ts';

const message = 'Work';

test('an agent’s commits and loose files become one commit, which lists their subjects', async () => {
  const { root, path, edited } = await sample();
  const task = await edited();
  commitFiles(path, { 'one.txt': '' }, 'First');
  commitFiles(path, { 'two.txt': '' }, 'Second');
  writeFiles(path, { 'a.txt': 'loose\n' });
  expect(await commitWork(task, { message })).toEqual(PASS);
  expect(git(root, 'log', '--format=%B', 'main..task')).toBe('Work\n\n- First\n- Second');
  expect(task.progress.work).toMatchObject({
    commit: git(root, 'rev-parse', 'task'),
    files: ['a.txt', 'one.txt', 'two.txt'],
  });
});

test('changes outside the scope leave the worktree for the kept ref, which grows with each round', async () => {
  const { root, path, edited } = await sample();
  const task = await edited({ 'src/b.txt': 'in\n', 'a.txt': 'out\n' });
  expect(await commitWork(task, { message, scope: ['src'] })).toEqual(PASS);
  expect(textOf(path, 'a.txt')).toBe('a\n');
  await handOver(task);
  commitFiles(path, { 'later.txt': 'later' });
  expect(await commitWork(task, { message, scope: (file) => file.startsWith('src/') })).toEqual(PASS);

  expect(git(root, 'log', '--format=', '--name-only', 'main..task')).toBe('src/b.txt');
  expect(task.progress.kept).toEqual({ ref: 'refs/tasuki/kept/task/changes', files: ['a.txt', 'later.txt'] });
  expect(filesChanged(root, 'main', task.keptRef)).toEqual(['a.txt', 'later.txt']);
  expect(git(root, 'show', `${task.keptRef}:a.txt`)).toBe('out');
});

test('a change to a protected file blocks, even outside the scope, and is quoted', async () => {
  const { root, path, edited } = await sample();
  const task = await edited({ 'a.txt': 'mine\n', 'src/b.txt': 'in\n' });
  const verdict = await commitWork(task, { message, scope: ['src'], protect: ['a.*'] });
  expect(verdict).toMatchObject(blocked('protected', 'protected files were changed: a.txt'));
  expect(verdict).toMatchObject({ workAtFault: true, problem: { detail: expect.stringContaining('+mine') } });
  expect([filesChanged(root, 'main', 'task'), textOf(path, 'a.txt')]).toEqual([[], 'mine\n']);
});

test('ignored files stay until the folder goes, and are then set aside', async () => {
  const { path, notices, edited } = await sample();
  const task = await edited({ 'a.txt': 'work\n', 'src/debug.log': 'log', 'node_modules/x.js': 'x' });
  await commitWork(task, { message });
  const textsIn = (folder: string) => [textOf(folder, 'src/debug.log'), textOf(folder, 'node_modules/x.js')];
  expect(textsIn(path)).toEqual(['log', 'x']);
  await clearTaskWorktree(task);
  expect(textsIn(task.asideDir)).toEqual(['log', 'x']);
  expect(notices).toEqual([expect.stringContaining(`src/debug.log went to ${task.asideDir}`)]);
});

describe('a commit hook', () => {
  test('may rewrite the work and the message, but add nothing protected or outside the scope', async () => {
    const { root, edited } = await sample();
    writeFiles(root, {
      '.git/hooks/pre-commit':
        '#!/bin/sh\nfor f in src/b.txt src/key a.txt; do echo hooked > $f; done\ngit add -A\n',
      '.git/hooks/commit-msg': '#!/bin/sh\nprintf "\\nTicket: 7\\n" >> "$1"\n',
    });
    const task = await edited({ 'src/b.txt': 'work\n' });
    expect(await commitWork(task, { message, scope: ['src'], protect: ['src/key'] })).toEqual(PASS);
    expect(task.progress.work).toMatchObject({ files: ['src/b.txt'], message: 'Work\n\nTicket: 7' });
    expect(git(root, 'show', 'task:src/b.txt')).toBe('hooked');
  });
});

describe('a worktree that was switched', () => {
  test('to a new branch has its commits brought back', async () => {
    const { root, path, edited } = await sample();
    const task = await edited();
    git(path, 'switch', '--create', 'agents-own');
    commitFiles(path, { 'new.txt': '' });
    expect(await commitWork(task, { message })).toEqual(PASS);
    expect(git(path, 'branch', '--show-current')).toBe('task');
    expect(filesChanged(root, 'main', 'task')).toEqual(['new.txt']);
  });

  test('to a branch with commits from before the task is blocked', async () => {
    const { root, path, edited } = await sample();
    const task = await edited();
    git(path, 'switch', '--create', 'older');
    commitFiles(path, { 'theirs.txt': '' });
    const since = new Date(Date.now() + 60_000).toISOString();
    expect(await commitWork(task, { message, since })).toMatchObject(
      blocked('agent', 'switched to the branch older'),
    );
    expect(filesChanged(root, 'main', 'task')).toEqual([]);
  });

  test('back without its commits is blocked, and not taken for one with no change', async () => {
    const { path, edited } = await sample();
    const task = await edited();
    git(path, 'switch', '--create', 'side');
    const commit = commitFiles(path, { 'new.txt': '' });
    git(path, 'switch', 'task');
    expect(await commitWork(task, { message })).toMatchObject(
      blocked('agent', `left behind in commit ${commit.slice(0, 12)}, on side`),
    );
  });
});
