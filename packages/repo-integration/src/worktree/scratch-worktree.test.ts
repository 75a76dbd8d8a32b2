import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, commitAll, git, tempFolder, tempRepository, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { openScratchWorktree } from './scratch-worktree.ts';

function setUp() {
  const [repo, base, env] = [tempRepository({ 'sub/a.txt': 'a\n' }), tempFolder(), cleanEnvironment()];
  const open = (name = 'one') =>
    openScratchWorktree({ cwd: join(repo, 'sub'), path: join(base, name), branch: `scratch/${name}`, env });
  const leftovers = () =>
    [git(repo, 'branch', '--list', 'scratch/*'), git(repo, 'worktree', 'list').split('\n').slice(1)]
      .flat()
      .join('');
  return { repo, base, open, leftovers };
}

test('16 are made and removed at once', async () => {
  const { open, leftovers } = setUp();
  const removed = await Promise.all(
    Array.from({ length: 16 }, async (_, n) => {
      const worktree = await open(`w${n}`);
      expect(readFileSync(join(worktree.cwd, 'a.txt'), 'utf8')).toBe('a\n');
      return worktree.removeIfUntouched();
    }),
  );
  expect(removed).toEqual(Array(16).fill(true));
  expect(leftovers()).toBe('');
});

test('new files and new commits keep it, also once it is adopted', async () => {
  const { open } = setUp();
  const { path } = await open();
  writeFiles(path, { 'new.txt': 'x' });
  expect(await (await open()).removeIfUntouched()).toBe(false);
  commitAll(path, 'Work');
  expect(await (await open()).removeIfUntouched()).toBe(false);
  expect(existsSync(join(path, 'new.txt'))).toBe(true);
});

test('an untouched one is removed although the user has committed since', async () => {
  const { repo, open, leftovers } = setUp();
  await open();
  commitAll(repo, 'Later');
  expect(await (await open()).removeIfUntouched()).toBe(true);
  expect(leftovers()).toBe('');
});

test('a half-made or half-removed one is made again', async () => {
  const { repo, open } = setUp();
  const { path, folder } = await open();
  rmSync(join(folder.gitDir, 'tasuki-local-files.json'));
  rmSync(join(path, 'sub'), { recursive: true });
  writeFiles(repo, { '.git/worktrees/one/locked': 'initializing\n' });
  // Reftable has no lock for one ref.
  if (!existsSync(join(repo, '.git/reftable'))) writeFiles(repo, { '.git/refs/heads/scratch/one.lock': '' });
  await open();
  expect(existsSync(join(path, 'sub/a.txt'))).toBe(true);
  renameSync(path, `${path}.removing`);
  expect(await (await open()).removeIfUntouched()).toBe(true);
  expect(existsSync(`${path}.removing`)).toBe(false);
});

test('a folder of other files is refused and kept', async () => {
  const { base, open, leftovers } = setUp();
  writeFiles(base, { 'one/mine.txt': 'x' });
  await expect(open()).rejects.toThrow('holds files, but is not a worktree');
  expect(existsSync(join(base, 'one/mine.txt'))).toBe(true);
  expect(leftovers()).toBe('');
});
