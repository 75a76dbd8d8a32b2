import type { BlockReason } from '@tasuki/run-contracts';
import { git } from '../git/git.ts';
import { moveBase } from './record-commits.ts';
import {
  attachHead,
  currentBranch,
  isAncestor,
  operationInProgress,
  requireTip,
  tipOf,
} from '../git/refs.ts';
import { isPrivate, type Folder } from '../worktree/folder.ts';
import { collectHead, innerReflogOf } from '../worktree/inner-git.ts';
import { hasInnerRepository } from '../worktree/private/inner-repository.ts';
import { baseOf, forkPointOf, requireBranchFree, type TaskWorktree } from '../worktree/task-worktree.ts';

/**
 * Brings the commits that were made in the worktree onto the task's branch, or says why they
 * cannot be trusted to be the task's work. Gives the commit that the branch is then at. `since` is in epoch ms.
 */
export async function gatherCommits(
  taskWorktree: TaskWorktree,
  worktree: Folder,
  since: number,
): Promise<string | BlockReason> {
  const { branch, work } = taskWorktree.progress;
  const operation = await operationInProgress(
    isPrivate(worktree) && hasInnerRepository(worktree) ? worktree.inner : worktree,
  );
  if (operation) return strayed(`${operation} was left unfinished in the worktree`, 'Finish it or abort it');
  if (isPrivate(worktree)) await requireBranchFree(taskWorktree);
  const head = await collectHead(worktree);
  const place = head.branch ? `the branch ${head.branch}` : 'a detached HEAD';
  const offBranch = strayed(`the worktree was switched to ${place}`, `Bring the work back onto ${branch}`);
  if (!head.commit) return offBranch;
  if (head.branch !== branch && !(await continuesBranch(taskWorktree, head.commit, since))) return offBranch;
  if ((await currentBranch(worktree)) !== branch) {
    await git(worktree, ['update-ref', `refs/heads/${branch}`, head.commit]);
    await attachHead(worktree, branch);
  }
  if (head.commit !== baseOf(taskWorktree) && head.commit !== work?.commit)
    await followTarget(taskWorktree, head.commit);
  return head.commit;
}

/** Tells a worktree that shows no change from one whose work was committed and then left behind. */
export async function workLeftBehind(worktree: Folder, branch: string): Promise<BlockReason | undefined> {
  // The newest entry comes first.
  const log = isPrivate(worktree)
    ? innerReflogOf(worktree)
    : await git(worktree, ['log', '--walk-reflogs', '--no-show-signature', '--format=%H %gs', 'HEAD', '--']);
  const left = /^\w+ checkout: moving from (\S+).*\n(\w+) commit/m.exec(log);
  if (!left) return undefined;
  const [, place, commit = ''] = left;
  return strayed(
    `the work was left behind in commit ${commit.slice(0, 12)}, on ${place}`,
    `Bring it onto ${branch}`,
  );
}

/** A branch that was there before the task holds somebody else's work. */
async function continuesBranch(taskWorktree: TaskWorktree, head: string, since: number): Promise<boolean> {
  const tip = (await tipOf(taskWorktree.repo, taskWorktree.progress.branch)) ?? baseOf(taskWorktree);
  if (!(await isAncestor(taskWorktree.repo, tip, head))) return false;
  const target = await requireTip(taskWorktree.repo, taskWorktree.progress.target);
  const before = `--min-age=${Math.floor(since / 1000) - 1}`;
  return (await git(taskWorktree.repo, ['rev-list', '-1', before, head, '--not', tip, target])) === '';
}

/** When the target was merged in by hand, its changes must not count as the task's. */
async function followTarget(taskWorktree: TaskWorktree, head: string): Promise<void> {
  const { repo, progress } = taskWorktree;
  const shared = await git(repo, ['merge-base', head, await requireTip(repo, progress.target)], {
    accept: [1],
  });
  const base = forkPointOf(taskWorktree);
  if (shared === '' || shared === base) return;
  // It also follows a branch that went back, whose missing commits would look like changes.
  const isOnBase = await isAncestor(repo, base, head);
  if (!isOnBase || (await isAncestor(repo, base, shared)))
    await taskWorktree.record({ ...(await moveBase(taskWorktree, shared)), work: undefined });
}

function strayed(reason: string, remedy: string): BlockReason {
  return { cause: 'agent', reason, hint: `${remedy}, or resume and the agent is asked to.` };
}
