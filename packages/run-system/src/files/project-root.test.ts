import { join } from 'node:path';
import { git, tempFolder, tempRepository } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { findProjectRoots } from '../index.ts';

test('the main checkout is found from a subfolder and from a linked worktree', () => {
  const main = tempRepository({ 'src/a.txt': '' });
  const linked = join(tempFolder(), 'linked');
  git(main, 'worktree', 'add', '--quiet', linked);

  expect(findProjectRoots(join(main, 'src'))).toEqual({ checkout: main, main });
  expect(findProjectRoots(join(linked, 'src'))).toEqual({ checkout: linked, main });
});

test('a worktree of a bare repository is its own root', () => {
  const folder = tempFolder();
  git(folder, 'clone', '--quiet', '--bare', tempRepository(), 'bare.git');
  git(join(folder, 'bare.git'), 'worktree', 'add', '--quiet', '../work');
  expect(findProjectRoots(join(folder, 'work')).main).toBe(join(folder, 'work'));
});

test('outside git, the root is the nearest folder with a config, or else the folder itself', () => {
  const folder = tempFolder({ 'a/.tasuki/config.yaml': '', 'a/b/file': '', 'c/file': '' });
  expect(findProjectRoots(join(folder, 'a/b')).main).toBe(join(folder, 'a'));
  expect(findProjectRoots(join(folder, 'c')).main).toBe(join(folder, 'c'));
});
