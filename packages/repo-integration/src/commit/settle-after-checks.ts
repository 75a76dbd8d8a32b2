import { refuseUnknownOptions } from '@tasuki/run-system';
import { git } from '../git/git.ts';
import { readStatus } from '../git/status.ts';
import {
  committedWork,
  replaceWork,
  restoreWork,
  checkoutOf,
  type TaskWorktree,
} from '../worktree/task-worktree.ts';

/**
 * After checks have run. Their rewrites of the task's own files, such as a formatter's, become
 * part of the work if `adopt` is set. Whatever else they wrote goes. Says whether the work changed.
 */
export async function settleAfterChecks(
  taskWorktree: TaskWorktree,
  options: { adopt?: boolean } = {},
): Promise<boolean> {
  refuseUnknownOptions('settleAfterChecks', options, { adopt: true });
  const { adopt = false } = options;
  const [worktree, { base, work }] = [checkoutOf(taskWorktree), committedWork(taskWorktree)];
  const status = await readStatus(worktree);
  const own = new Set(work.files);
  const rewritten = status.filter(({ state, path }) => adopt && state === 'changed' && own.has(path));
  if (rewritten.length === 0) {
    await restoreWork(taskWorktree, status);
    return false;
  }
  await git(worktree, ['read-tree', '--reset', work.commit]);
  const input = rewritten.map(({ path }) => `${path}\0`).join('');
  await git(worktree, ['update-index', '--add', '--remove', '-z', '--stdin'], { input });
  await replaceWork(taskWorktree, { base, tree: await git(worktree, ['write-tree']) });
  return true;
}
