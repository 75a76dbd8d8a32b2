import { keepCommit, keepEdits } from '../commit/keep.ts';
import { git, runGit } from '../git/git.ts';
import { clearRefLock, isAncestor, requireTip, tipOf } from '../git/refs.ts';
import { changesBetween, pathsOf } from '../git/trees.ts';
import type { Folder } from './folder.ts';
import { forgetIndex, lastTipOf, shareHead, visibleTipOf } from './inner-git.ts';
import { reopenFolder } from './place.ts';
import { handOver, isSettled, requireBranchFree, type TaskWorktree } from './task-worktree.ts';

/** Undoes what a killed runner left half done, and takes in what has happened since. Its processes must have been ended. */
export async function recoverTaskWorktree(taskWorktree: TaskWorktree): Promise<void> {
  const { repo, progress, keptRef } = taskWorktree;
  const folder = await reopenFolder(repo, { path: progress.worktree, branch: progress.branch });
  clearRefLock(repo, keptRef);
  if (progress.base && progress.merge.status !== 'merged') {
    await replacePrunedWork(taskWorktree);
    if (folder && taskWorktree.progress.ownedByRunner && !isSettled(taskWorktree, folder))
      // The runner was writing there, so what differs may be its own doing, or a person's since.
      await keepEdits(taskWorktree, folder);
    else if (folder) await followBranch(taskWorktree, folder);
  }
  await handOver(taskWorktree);
}

/** A commit is recorded before its branch moves to it. If a kill falls between, `git gc` may prune it. */
async function replacePrunedWork(taskWorktree: TaskWorktree): Promise<void> {
  const { repo, progress } = taskWorktree;
  const { base = '', work, start } = progress;
  const tip = await tipOf(repo, progress.branch);
  if (!work || tip === work.commit || (await hasCommit(taskWorktree, work.commit))) return;
  const isOnBase = !tip || ((await hasCommit(taskWorktree, base)) && (await isAncestor(repo, base, tip)));
  if (isOnBase) return taskWorktree.record({ work: undefined, ownedByRunner: false, conflict: undefined });

  // The branch still has the work as it was before it caught up with the target.
  const isEmpty = await isAncestor(repo, tip, await requireTip(repo, progress.target));
  const old = isEmpty ? tip : await git(repo, ['rev-parse', `${tip}^`]);
  await taskWorktree.record({
    base: old,
    start: start && { ...start, onto: await git(repo, ['rev-parse', `${old}^`]) },
    conflict: undefined,
    work: {
      commit: tip,
      tree: await git(repo, ['rev-parse', `${tip}^{tree}`]),
      message: work.message,
      files: pathsOf(await changesBetween(repo, old, tip)),
    },
  });
}

/** Git lets the user commit on the task's branch in their own checkout, or delete it. */
async function followBranch(taskWorktree: TaskWorktree, folder: Folder): Promise<void> {
  const { repo, progress } = taskWorktree;
  const { branch, base, work } = progress;
  const [tip, last] = [await tipOf(repo, branch), lastTipOf(folder)];
  const moveBranch = async (commit: string): Promise<void> => {
    await git(repo, ['update-ref', `refs/heads/${branch}`, commit]);
  };
  // The runner had marked the work as checked, and had not recorded that.
  const isMarked = progress.ownedByRunner && tip && work && tip !== work.commit;
  if (isMarked && (await git(repo, ['rev-parse', `${tip}^{tree}`])) === work.tree)
    return moveBranch(work.commit);
  if (!last) return;
  // Nothing keeps `git gc` from pruning what is only staged in Tasuki's index.
  await forgetIndex(folder);
  if (tip && [last, visibleTipOf(folder), base, work?.commit].includes(tip)) return;

  await requireBranchFree(taskWorktree);
  if (!tip && !(await hasCommit(taskWorktree, last))) {
    await moveBranch(base ?? '');
    await git(folder, ['read-tree', '--reset', 'HEAD']);
    return shareHead(folder);
  }
  if (tip && visibleTipOf(folder) === last && (await bringFiles(folder, last, tip))) return shareHead(folder);
  if (tip) await keepCommit(taskWorktree, tip);
  await moveBranch(last);
}

/** As `git switch` would: it keeps uncommitted changes, and fails if one is in the way. */
async function bringFiles(folder: Folder, from: string, to: string): Promise<boolean> {
  await git(folder, ['update-index', '-q', '--ignore-submodules', '--refresh'], { accept: [1] });
  const move = ['read-tree', '-m', '-u', '--no-recurse-submodules', from, to];
  return (await runGit(folder, move, { accept: [128] })).code === 0;
}

async function hasCommit({ repo }: TaskWorktree, commit: string): Promise<boolean> {
  return (await runGit(repo, ['cat-file', '-e', `${commit}^{tree}`], { accept: [1, 128] })).code === 0;
}
