import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { BlockReason } from '@tasuki/run-contracts';
import { readStatus } from '../git/status.ts';
import { keepIgnoredFiles } from './ignored-files.ts';
import { discardWorktree, findFolder, moveFolder } from './place.ts';
import { clearTaskWorktree } from './prepare.ts';
import { isSetUp, localFilesOf, setUpInUse, type WorktreeSetUp } from './set-up.ts';
import type { TaskWorktree } from './task-worktree.ts';

/**
 * Gives the task's worktree another place, before any step of an attempt. Says whether it could: git moves
 * none that has submodules, and none to another file system. `renewSetUp` must follow.
 */
export async function relocateTaskWorktree(taskWorktree: TaskWorktree, to: string): Promise<boolean> {
  const { repo, progress } = taskWorktree;
  const found = findFolder(repo, progress.worktree);
  const isToBeMade = !progress.base || !existsSync(progress.worktree) || (found && !isSetUp(found));
  if (isToBeMade) {
    await (progress.work ? discardWorktree(repo, progress.worktree) : clearTaskWorktree(taskWorktree));
  } else {
    await taskWorktree.record({ setUpOn: undefined });
    if (!(await moveFolder(repo, progress.worktree, to))) {
      await taskWorktree.record({ setUpOn: progress.setUpOn });
      return false;
    }
  }
  await taskWorktree.record({ worktree: to });
  return true;
}

/** What set-up has made may name the path that a worktree was moved from, so it is made anew. */
export async function renewSetUp(
  taskWorktree: TaskWorktree,
  setUp: WorktreeSetUp,
): Promise<BlockReason | undefined> {
  const { repo, progress } = taskWorktree;
  const worktree = progress.base && !progress.setUpOn ? findFolder(repo, progress.worktree) : undefined;
  if (!worktree) return undefined;
  await keepIgnoredFiles(worktree, taskWorktree);
  const local = localFilesOf(worktree);
  for (const { state, path } of await readStatus(worktree, { ignored: true }))
    if (state !== 'changed' && local.has(path))
      rmSync(join(worktree.cwd, path), { recursive: true, force: true });
  const problem = await setUpInUse(worktree, setUp, taskWorktree);
  if (!problem) await taskWorktree.record({ setUpOn: progress.base });
  return problem;
}
