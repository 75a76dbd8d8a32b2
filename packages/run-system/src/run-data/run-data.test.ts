import { existsSync, lstatSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { git, tempFolder, tempRepository, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { findRunsDir, listFolder, makeRunsDir, moveRunData, tryLock } from '../index.ts';

const OLD_DATA = { '.tasuki/runs/.gitignore': '*\n', '.tasuki/runs/tasks/a/note': 'paid for' };

function open(checkout: string): string {
  const runsDir = findRunsDir(checkout);
  makeRunsDir({ checkout, runsDir });
  return runsDir;
}

function oldRepository(): string {
  const repo = tempRepository();
  writeFiles(repo, OLD_DATA);
  return repo;
}

const noteIn = (repo: string) => readFileSync(join(repo, '.tasuki/runs/tasks/a/note'), 'utf8');

test.for(['', '!.tasuki/**\n'])('run data outlasts git clean, unseen by git, with the rules %j', (rules) => {
  const repo = tempRepository({ '.gitignore': rules });
  writeFiles(open(repo), { 'tasks/a/note': 'paid for' });
  expect(git(repo, 'status', '--porcelain')).toBe('');

  git(repo, 'clean', '-ffdx');

  expect(open(repo)).toBe(join(repo, '.git/tasuki-runs'));
  expect([noteIn(repo), git(repo, 'status', '--porcelain')]).toEqual(['paid for', '']);
});

test('a stash that holds the link can be popped after a run', () => {
  const repo = tempRepository();
  writeFiles(open(repo), { 'tasks/a/note': 'paid for' });
  git(repo, 'stash', '--all');
  expect(listFolder(open(repo))).toEqual(['tasks']);
  git(repo, 'stash', 'pop');
  expect(noteIn(repo)).toBe('paid for');
});

test('linked worktrees share the data, a submodule has its own, and outside git it is a plain folder', () => {
  const [repo, linked, plain] = [tempRepository(), join(tempFolder(), 'linked'), tempFolder()];
  git(repo, 'worktree', 'add', '--quiet', linked);
  git(repo, '-c', 'protocol.file.allow=always', 'submodule', 'add', '--quiet', tempRepository(), 'sub');

  expect(open(linked)).toBe(join(repo, '.git/tasuki-runs'));
  expect(open(join(repo, 'sub'))).toBe(join(repo, '.git/modules/sub/tasuki-runs'));
  expect(existsSync(join(repo, 'sub/.tasuki/runs'))).toBe(true);
  expect(git(join(repo, 'sub'), 'status', '--porcelain')).toBe('');
  expect(lstatSync(open(plain)).isDirectory()).toBe(true);
});

test('an old folder is read where it is, and moved once by those that write', async () => {
  const repo = oldRepository();
  expect(findRunsDir(repo)).toBe(join(repo, '.tasuki/runs'));

  await Promise.all([moveRunData(repo), moveRunData(repo)]);

  expect(findRunsDir(repo)).toBe(join(repo, '.git/tasuki-runs'));
  expect([noteIn(repo), git(repo, 'status', '--porcelain')]).toEqual(['paid for', '']);
});

test.for(['whole', 'cut short'])('git keeps the old worktrees after a move that was %s', async (move) => {
  const repo = oldRepository();
  git(repo, 'worktree', 'add', '--quiet', '.tasuki/runs/worktrees/a');
  if (move === 'cut short') renameSync(join(repo, '.tasuki/runs'), join(repo, '.git/tasuki-runs'));
  await moveRunData(repo);
  expect(noteIn(repo)).toBe('paid for');

  git(repo, 'clean', '-ffdx');
  git(repo, 'worktree', 'prune');

  expect(git(join(repo, '.git/tasuki-runs/worktrees/a'), 'branch', '--show-current')).toBe('a');
});

test.for(['locks/exec-run.lock', 'wf_123456/lock'])('nothing moves while a runner holds %s', async (path) => {
  const repo = oldRepository();
  const { lock } = await tryLock(join(repo, '.tasuki/runs', path), { actor: 'old' });
  await moveRunData(repo);
  expect(findRunsDir(repo)).toBe(join(repo, '.tasuki/runs'));

  mkdirSync(join(repo, '.git/tasuki-runs'));
  await expect(moveRunData(repo)).rejects.toMatchObject({ code: 'busy' });

  lock?.release();
  await moveRunData(repo);
  expect([lstatSync(join(repo, '.tasuki/runs')).isSymbolicLink(), noteIn(repo)]).toEqual([true, 'paid for']);
});

test('two folders are joined, and no file of either is lost', async () => {
  const repo = oldRepository();
  writeFiles(repo, { '.git/tasuki-runs/tasks/a/note': 'newer', '.tasuki/runs/tasks/b/note': 'other' });
  await moveRunData(repo);
  expect(noteIn(repo)).toBe('newer');
  expect(listFolder(join(findRunsDir(repo), 'tasks'), { recursive: true }).toSorted()).toEqual([
    'a',
    'a/note',
    expect.stringMatching(/^a\/note\.from-checkout-/),
    'b',
    'b/note',
  ]);
});

test('a link of the user’s own still decides the disk, even after it is removed', async () => {
  const [repo, disk] = [
    tempRepository({ '.tasuki/config.yaml': '' }),
    tempFolder({ 'tasks/a/note': 'mine' }),
  ];
  symlinkSync(disk, join(repo, '.tasuki/runs'));
  await moveRunData(repo);
  rmSync(join(repo, '.tasuki/runs'));
  writeFiles(open(repo), { more: '' });
  expect([noteIn(repo), existsSync(join(disk, 'more'))]).toEqual(['mine', true]);
});
