import { join } from 'node:path';
import * as api from '@tasuki/exec-run';
import { git, tempRepository, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { enter } from './fixtures.ts';

const ITEM = { id: 'PJR-7K2M', title: 'Add\nan  FAQ' };

function dirtyRepository(...paths: string[]): string {
  const root = tempRepository();
  writeFiles(root, Object.fromEntries(paths.map((path) => [path, 'text\n'])));
  enter(root);
  return root;
}

test('commitSubject makes one line of at most 100 characters', () => {
  expect(api.commitSubject('exec: ', ' Add\nan  FAQ ')).toBe('exec: Add an FAQ');
  expect(api.commitSubject('p: ', 'x'.repeat(97))).toBe(`p: ${'x'.repeat(97)}`);
  expect(api.commitSubject('p: ', 'x'.repeat(98))).toBe(`p: ${'x'.repeat(96)}…`);
});

test('commitRegisterItemChanges commits new and managed changes, with what a hook rewrites', () => {
  const root = dirtyRepository('faq.md', 'mine.md', 'index.md');
  writeFiles(root, { '.git/hooks/pre-commit': '#!/bin/sh\necho formatted >faq.md\n' });

  const result = api.commitRegisterItemChanges(root, ITEM, ['mine.md', 'index.md'], ['index.md']);

  expect(result).toEqual({ committed: true, sha: git(root, 'rev-parse', '--short', 'HEAD') });
  expect(git(root, 'log', '--format=%s')).toBe('exec(register PJR-7K2M): Add an FAQ\nStart');
  expect(git(root, 'show', 'HEAD:faq.md')).toBe('formatted');
  expect(git(root, 'status', '--short')).toBe('?? mine.md');
  expect(api.commitRegisterItemChanges(root, ITEM, ['mine.md'])).toEqual({ committed: false });
});

test('commitRegisterItemChanges throws what git says, and leaves nothing staged', () => {
  const root = dirtyRepository('faq.md');
  writeFiles(root, { '.git/hooks/pre-commit': '#!/bin/sh\necho "not today" >&2\nexit 1\n' });
  expect(() => api.commitRegisterItemChanges(root, ITEM, [])).toThrow('not today');
  expect(git(root, 'status', '--short')).toBe('?? faq.md');
});

test('registerStatePaths gives the dirty files that hold or show the item’s state', () => {
  const own = ['c/r/events/pjr-7k2m.yaml', 'c/r/pjr-7k2m-faq.md'];
  const shared = ['c/generated/risks.md', 'c/r/generated/by-owner.md', 'c/r/pjr-index.md'];
  const root = dirtyRepository(...own, ...shared, 'c/r/events/pjr-0001.yaml', 'c/generated-notes.md');
  const paths = {
    projectRegisterPath: join(root, 'c/r'),
    pjrIndexPath: join(root, 'c/r/pjr-index.md'),
    generatedPath: join(root, 'c/r/generated'),
    controlsGeneratedPath: join(root, 'c/generated'),
  };
  expect(api.registerStatePaths(root, paths, join(root, own[1]))).toEqual([...own, ...shared].toSorted());
  expect(api.registerStatePaths(root, paths, null)).toEqual(shared);
});
