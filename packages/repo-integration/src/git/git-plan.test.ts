import { cleanEnvironment, git, tempRepository, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { commitPathsPlan, listDirtyPathsPlan, runPlan, runPlanSync, type GitPlan } from '../index.ts';

describe.for([runPlan, runPlanSync].map((driver) => ({ name: driver.name, driver })))(
  '$name',
  ({ driver }) => {
    const run = async <T>(plan: GitPlan<T>): Promise<unknown> => driver(plan);

    test('commits the paths that it is given, and no others', async () => {
      const root = tempRepository();
      writeFiles(root, { 'a.md': 'a', 'b.md': 'b' });
      const commit = await run(
        commitPathsPlan(root, cleanEnvironment(), { paths: ['a.md'], message: 'Add a' }),
      );
      expect(commit).toBe(git(root, 'rev-parse', 'HEAD'));
      expect(await run(listDirtyPathsPlan(root, cleanEnvironment()))).toEqual(['b.md']);
    });

    test('throws a fault of git into the plan, which tidies up', async () => {
      const root = tempRepository();
      writeFiles(root, { 'a.md': 'a', '.git/hooks/pre-commit': '#!/bin/sh\necho "not today" >&2\nexit 1\n' });
      const plan = commitPathsPlan(root, cleanEnvironment(), { paths: ['a.md'], message: 'Add a' });
      await expect(run(plan)).rejects.toThrow('git commit failed: not today');
      expect(git(root, 'status', '--short')).toBe('?? a.md');
    });

    test('names a folder in which git cannot start', async () => {
      const missing = `${tempRepository()}/missing`;
      await expect(run(listDirtyPathsPlan(missing, cleanEnvironment()))).rejects.toThrow(
        `git could not start in ${missing}`,
      );
    });
  },
);
