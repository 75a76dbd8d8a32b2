import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PASS } from '@tasuki/run-contracts';
import { git, tempFolder, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { blocked, commitFiles, filesChanged, land, MARK, sample, textOf } from '../../test/sample.ts';
import {
  catchUp,
  checkoutOf,
  clearTaskWorktree,
  commitWork,
  createTaskWorktree,
  expectLeftovers,
  landByMerge,
  listKeptRefs,
  MergeQueue,
  openProgressFile,
  openScratchWorktree,
  prepareTaskWorktree,
  readDiff,
  recoverTaskWorktree,
} from '../index.ts';
import { moveFolder } from './place.ts';

describe('preparing', () => {
  test('the worktree has the target’s tip and the named untracked files, which are never committed', async () => {
    const { root, path, open } = await sample();
    writeFiles(root, { '.env': 'x\n', 'local/db.json': '{}', 'local/big.bin': '', 'a.txt': 'uncommitted\n' });
    const task = await open();
    expect(await prepareTaskWorktree(task, { copy: ['.env', 'local/*.json'] })).toEqual(PASS);
    expect([textOf(path, '.env'), textOf(path, 'a.txt')]).toEqual(['x\n', 'a\n']);
    expect(readdirSync(join(path, 'local'))).toEqual(['db.json']);

    writeFiles(path, { 'new.txt': '' });
    await commitWork(task, { message: 'Work' });
    expect(filesChanged(root, 'main', 'task')).toEqual(['new.txt']);
    expect([textOf(path, '.env'), textOf(path, 'local/db.json')]).toEqual(['x\n', '{}']);
  });

  test('set-up’s new files stay out of the work, and its edits of tracked files are undone', async () => {
    const { root, path, open } = await sample();
    const task = await open();
    await prepareTaskWorktree(task, {
      run: async (cwd) => {
        writeFiles(cwd, { 'made.txt': 'm', 'a.txt': 'x' });
        return undefined;
      },
    });
    expect(textOf(path, 'a.txt')).toBe('a\n');
    writeFiles(path, { 'new.txt': '' });
    await commitWork(task, { message: 'Work' });
    expect(filesChanged(root, 'main', 'task')).toEqual(['new.txt']);
    expect(textOf(path, 'made.txt')).toBe('m');
  });

  test('a set-up that failed runs again in a new worktree, and one that passed does not', async () => {
    const { path, open } = await sample();
    const seen: boolean[] = [];
    const run = async (cwd: string) => {
      seen.push(existsSync(join(cwd, 'half.txt')));
      writeFiles(cwd, { 'half.txt': '' });
      return seen.length === 1 ? { cause: 'setup', reason: 'no network' } : undefined;
    };
    expect(await prepareTaskWorktree(await open(), { run })).toMatchObject(blocked('setup', 'no network'));
    expect(await prepareTaskWorktree(await open(), { run })).toEqual(PASS);
    writeFiles(path, { 'work.txt': 'w' });
    expect(await prepareTaskWorktree(await open(), { run })).toEqual(PASS);
    expect(seen).toEqual([false, false]);
    expect(textOf(path, 'work.txt')).toBe('w');
  });

  test('startFrom merges branches into the base, and blocks if they conflict', async () => {
    const { root, path, open } = await sample();
    for (const [branch, file] of Object.entries({ left: 'a.txt', right: 'src/b.txt', rival: 'a.txt' })) {
      git(root, 'switch', '--create', branch, 'main');
      commitFiles(root, { [file]: branch });
    }
    const task = await open();
    expect(await prepareTaskWorktree(task, { startFrom: ['left', 'rival'] })).toMatchObject(
      blocked('conflict', 'rival has a conflict in a.txt'),
    );
    expect(existsSync(path)).toBe(false);
    expect(await prepareTaskWorktree(task, { startFrom: ['left', 'right'] })).toEqual(PASS);
    expect([textOf(path, 'a.txt'), textOf(path, 'src/b.txt')]).toEqual(['left', 'right']);
  });
});

describe('resuming from the progress file', () => {
  test('a killed git’s locks go, a gate’s files are put under a ref, and the committed work lands', async () => {
    const { root, path, repo, open, committed } = await sample();
    const killed = await committed({ 'a.txt': 'work\n' });
    expectLeftovers(killed);
    writeFiles(path, { 'a.txt': 'half formatted', 'coverage.txt': '', '.git/index.lock': '' });
    writeFiles(checkoutOf(killed).gitDir, { 'index.lock': '' });
    const task = await open();
    await recoverTaskWorktree(task);
    expect(await commitWork(task, { message: 'Work' })).toEqual(PASS);
    expect(await land(task)).toEqual(PASS);
    expect([textOf(root, 'a.txt'), textOf(root, 'coverage.txt')]).toEqual(['work\n', undefined]);
    expect(git(root, 'show', `${(await listKeptRefs(root, repo.env))[0]}:a.txt`)).toBe('half formatted');
  });

  test('a worktree that was deleted is made again with its work', async () => {
    const { path, open, committed } = await sample();
    await committed({ 'a.txt': 'work\n' });
    rmSync(path, { recursive: true });
    expect(await prepareTaskWorktree(await open())).toEqual(PASS);
    expect(textOf(path, 'a.txt')).toBe('work\n');
  });

  test('once the file is removed, the branch’s name starts a new task', async () => {
    const { repo, path, open, committed } = await sample();
    const task = await committed({ 'a.txt': 'work\n' });
    await land(task);
    await clearTaskWorktree(task);
    expect((await open()).progress.merge.status).toBe('merged');
    (await openProgressFile(repo, { branch: 'task', path })).remove();
    expect((await open()).progress.merge.status).toBe('pending');
  });

  test('a new task may not take a branch or a worktree that is there, nor a bad name', async () => {
    const { root, repo, path } = await sample();
    git(root, 'worktree', 'add', '--detach', path);
    const start = (branch: string) => openProgressFile(repo, { branch, path });
    await expect(start('main')).rejects.toThrow('the branch main exists, and has no saved progress');
    await expect(start('new')).rejects.toThrow('is already a worktree');
    await expect(start('two words')).rejects.toThrow('not a valid name');
  });
});

test('clearing removes the worktree and the branch, and keeps unfinished work under a ref', async () => {
  const { root, path, repo, notices, edited } = await sample();
  await clearTaskWorktree(await edited({ 'draft.txt': 'draft' }));
  expect([existsSync(path), git(root, 'branch', '--list', 'task')]).toEqual([false, '']);
  const [ref] = await listKeptRefs(root, repo.env);
  expect(git(root, 'show', `${ref}:draft.txt`)).toBe('draft');
  expect(notices).toEqual([`work on task that has not landed is kept in ${ref}`]);
});

test('moveFolder takes uncommitted work along, and never moves onto a folder that is there', async () => {
  const { root, path, repo, edited } = await sample();
  const task = await edited({ 'draft.txt': 'draft' });
  const to = join(tempFolder(), 'deeper/task');
  expect(await moveFolder(repo, path, tempFolder())).toBe(false);
  expect(await moveFolder(repo, path, to)).toBe(true);
  expect(existsSync(path)).toBe(false);
  await task.record({ worktree: to });
  await commitWork(task, { message: 'Work' });
  expect(filesChanged(root, 'main', 'task')).toEqual(['draft.txt']);
});

test('a mistyped option is refused before anything is done', async () => {
  const { root, path, repo, open } = await sample();
  const [task, typo] = [await open(), { typo: true } as object];
  const store = await openProgressFile(repo, { branch: 'task', path });
  const calls: Record<string, () => unknown> = {
    openProgressFile: () => openProgressFile(repo, { branch: 'task', path, ...typo }),
    createTaskWorktree: () => createTaskWorktree(repo, store, typo),
    prepareTaskWorktree: () => prepareTaskWorktree(task, typo),
    commitWork: () => commitWork(task, { message: 'Work', ...typo }),
    catchUp: () => catchUp(task, typo),
    'MergeQueue.turn': () => new MergeQueue(repo).turn({ label: 'one', ...typo }, async () => PASS),
    landByMerge: () => landByMerge(task, { mark: MARK, message: 'Land', publish: async () => PASS, ...typo }),
    clearTaskWorktree: () => clearTaskWorktree(task, typo),
    readDiff: () => readDiff(root, { env: repo.env, ...typo }),
    openScratchWorktree: () =>
      openScratchWorktree({ cwd: root, path, branch: 'task', env: repo.env, ...typo }),
  };
  for (const [name, call] of Object.entries(calls))
    await expect(async () => call()).rejects.toThrow(`${name} has no option "typo"`);
  expect(existsSync(path)).toBe(false);
});
