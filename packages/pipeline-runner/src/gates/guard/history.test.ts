import { execFileSync } from 'node:child_process';
import { readFilesAt } from '@tasuki/repo-integration';
import { expect, test } from 'vitest';
import { findWeakenings } from './find-weakenings.ts';

const { TASUKI_TEST_HISTORY: cwd = '', TASUKI_TEST_CHECK: check = 'npm test' } = process.env;

// A measurement on a repository of your choice, as if each commit had been a task.
test.runIf(cwd)('the guard holds few of a repository’s last 200 commits', async () => {
  const git = (...args: string[]) => execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const commits = git('rev-list', '--min-parents=1', '--no-merges', '-200', 'HEAD').trim().split('\n');
  const blobs = new Map<string, string>();
  const held: string[] = [];
  for (const commit of commits) {
    const listing = git('ls-tree', '-r', '-z', '--format=%(path)%x01%(objectname)', commit).split('\0');
    const ids = new Map(listing.map((entry) => entry.split('\x01') as [string, string]));
    const peek = (path: string) => {
      const id = ids.get(path);
      if (id && !blobs.has(id)) blobs.set(id, git('cat-file', '-p', id));
      return id && blobs.get(id);
    };
    const found = await findWeakenings({
      paths: git('diff-tree', '-r', '-z', '--name-only', `${commit}^`, commit).split('\0').filter(Boolean),
      commands: [check],
      folder: '.',
      peek,
      peekBefore: peek,
      read: async (paths) => {
        const names = paths.flatMap((path) => [`${commit}^:${path}`, `${commit}:${path}`]);
        const texts = await readFilesAt({ cwd, env: process.env }, names);
        return paths.map((path, n) => ({ path, before: texts[2 * n], after: texts[2 * n + 1] }));
      },
    });
    const lines = found.map(({ path, what }) => `  ${what} in ${path}\n`);
    if (found.length > 0) held.push(git('log', '-1', '--format=%h %s', commit) + lines.join(''));
  }
  process.stdout.write(`${held.join('')}${held.length} of ${commits.length} commits are held\n`);
  expect(held.length / commits.length).toBeLessThan(0.2);
});
