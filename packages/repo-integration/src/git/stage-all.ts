import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '@tasuki/run-system';
import type { Checkout } from './checkout.ts';
import { fieldsOf, git } from './git.ts';
import { SUBMODULE } from './trees.ts';

/** The mode of a submodule, as an index stores it. */
const SUBMODULE_MODE = Buffer.from([0, 0, 0xe0, 0]);

/**
 * Stages every change, outside a sparse checkout too. `git add` would start git in each nested repository that
 * the index has, on a config that an agent may have written. So those are staged in a way that only reads their HEAD.
 */
export async function stageAll(checkout: Checkout, { skipsErrors = false } = {}): Promise<void> {
  const nested = await listNested(checkout);
  const add = ['-c', 'core.splitIndex=false', 'add', '--all', '--sparse'];
  const others = nested.length > 0 ? ['--', '.', ...nested.map((path) => `:(exclude,literal)${path}`)] : [];
  // Exit 1 means that something was passed over, such as a nested repository with no commit.
  await git(checkout, [...add, ...(skipsErrors ? ['--ignore-errors'] : []), ...others], {
    accept: skipsErrors ? [1] : [],
  });
  if (nested.length === 0) return;
  const update = ['update-index', '--add', '--remove', '--ignore-skip-worktree-entries', '--', ...nested];
  await git(checkout, update);
  // One that has become a plain folder or a file has now left the index, and what replaced it has not come in.
  if ((await listNested(checkout)).length < nested.length) await stageAll(checkout, { skipsErrors });
}

/** The submodules and other nested repositories in the index. */
export async function listNested(checkout: Checkout): Promise<string[]> {
  const index = checkout.env.GIT_INDEX_FILE ?? join(checkout.gitDir, 'index');
  // Most repositories have none, and this spares them a process.
  if (!unlessMissing(() => readFileSync(index))?.includes(SUBMODULE_MODE)) return [];
  const entries = fieldsOf(await git(checkout, ['ls-files', '--stage', '-z']));
  return entries
    .filter((line) => line.startsWith(SUBMODULE))
    .map((line) => line.slice(line.indexOf('\t') + 1));
}
