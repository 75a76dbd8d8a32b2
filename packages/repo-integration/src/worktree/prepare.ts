import { blockIf, PASS, TasukiError, type BlockReason, type Verdict } from '@tasuki/run-contracts';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { isSetUp, markSetUp, setUpWorktree, type WorktreeSetUp } from './set-up.ts';
import { git } from '../git/git.ts';
import { keepUnlandedWork } from '../commit/keep.ts';
import { listPaths } from '../commit/path-matcher.ts';
import { baseOn, type Records } from '../commit/record-commits.ts';
import { deleteBranch, isAncestor, requireTip, tipOf, whereCheckedOut } from '../git/refs.ts';
import type { Repository } from '../git/repository.ts';
import type { Supervision } from '../git/supervised-git.ts';
import { commitTree, mergeTrees } from '../git/trees.ts';
import { baseOf, handOver, type TaskWorktree } from './task-worktree.ts';
import { discardWorktree, findWorktree, openWorktree, removeWorktree } from './git-worktrees.ts';

export interface PrepareOptions extends Partial<WorktreeSetUp> {
  /** Branches whose work the task builds on. They are merged with the target's tip. */
  startFrom?: readonly string[];
  /** Records that are committed below the work. */
  opening?: Records;
}

/** Makes the worktree and its branch on the target's tip, and sets it up. One that is ready stays as it is. */
export async function prepareTaskWorktree(
  taskWorktree: TaskWorktree,
  options: PrepareOptions = {},
): Promise<Verdict> {
  refuseUnknownOptions('prepareTaskWorktree', options, {
    copy: true,
    run: true,
    command: true,
    inputs: true,
    worktreeInclude: true,
    startFrom: true,
    opening: true,
  });
  const { copy = [], run, startFrom = [], opening } = options;
  const { repo, progress } = taskWorktree;
  const found = findWorktree(repo, progress.worktree);
  if (progress.base && found) {
    if (isSetUp(found)) return PASS;
    // No agent has been here, and a set-up command may not bear running over its own remains.
    await removeWorktree(repo, progress.worktree);
  }
  if (!progress.work) {
    await clearTaskWorktree(taskWorktree);
    const onto = await startingPoint(repo, progress.target, startFrom);
    if (typeof onto !== 'string') return blockIf(onto);
    const newBase = await baseOn(repo, onto, opening);
    await taskWorktree.record({ ...newBase, setUpOn: newBase.base });
  }
  const place = { path: progress.worktree, branch: progress.branch };
  const worktree = await openWorktree(repo, place, progress.work?.commit ?? baseOf(taskWorktree));
  // A commit that a hook refused has left the branch at the base, without the earlier work.
  if (progress.work && (await tipOf(repo, progress.branch)) === progress.base)
    await taskWorktree.record({ ownedByRunner: true });
  await handOver(taskWorktree);
  return blockIf(await setUpWorktree(worktree, { copy, run }, taskWorktree));
}

/** Takes over the worktree that another runner has made and set up, if it is still there. No file changes. */
export async function adoptTaskWorktree(
  taskWorktree: TaskWorktree,
  opening: Records | undefined,
): Promise<void> {
  const { repo, progress } = taskWorktree;
  const worktree = findWorktree(repo, progress.worktree);
  if (!worktree || progress.base) return;
  const onto = await git(worktree, ['merge-base', 'HEAD', await requireTip(repo, progress.target)]);
  const newBase = await baseOn(repo, onto, opening);
  await markSetUp(worktree, []);
  await taskWorktree.record({ ...newBase, setUpOn: newBase.base });
}

/** Removes the worktree, and the branch unless it waits for review. Work that has not landed is kept. */
export async function clearTaskWorktree(
  taskWorktree: TaskWorktree,
  options: { keepBranch?: boolean } = {},
): Promise<void> {
  refuseUnknownOptions('clearTaskWorktree', options, { keepBranch: true });
  const { repo, progress } = taskWorktree;
  const tip = await tipOf(repo, progress.branch);
  const worktree = findWorktree(repo, progress.worktree);
  if (!progress.ownedByRunner) await keepUnlandedWork(taskWorktree, worktree, tip);
  await removeWorktree(repo, progress.worktree);
  if (!tip || options.keepBranch) return;
  // With its own worktree gone, only a person can have the branch out.
  const holder = worktree ? undefined : await whereCheckedOut(repo, progress.branch);
  if (holder) {
    throw new TasukiError('git_failed', `the branch ${progress.branch} is checked out in ${holder}`, {
      hint: 'Switch to another branch there, then resume.',
    });
  }
  await deleteBranch(repo, progress.branch, tip);
}

async function startingPoint(
  repo: Repository,
  target: string,
  branches: readonly string[],
): Promise<string | BlockReason> {
  let start = await requireTip(repo, target);
  for (const branch of branches) {
    const tip = await requireTip(repo, branch);
    if (await isAncestor(repo, start, tip)) start = tip;
    else if (!(await isAncestor(repo, tip, start))) {
      const { tree, conflict } = await mergeTrees(repo, start, tip);
      if (conflict) {
        return {
          cause: 'conflict',
          reason: `the work that this task builds on does not merge: ${branch} has a conflict in ${listPaths(conflict.files)}`,
          hint: `Merge ${branches.join(' and ')} into ${target}, then resume.`,
          detail: conflict.explanation,
        };
      }
      start = await commitTree(repo, tree, [start, tip], `Merge branch '${branch}'`);
    }
  }
  return start;
}
