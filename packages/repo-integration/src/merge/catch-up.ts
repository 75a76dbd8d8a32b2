import { blockIf, PASS, type Verdict } from '@tasuki/run-contracts';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { git } from '../git/git.ts';
import { keepEdits } from '../commit/keep.ts';
import { listPaths } from '../commit/path-matcher.ts';
import { moveBase } from '../commit/record-commits.ts';
import { requireTip } from '../git/refs.ts';
import { followSubmodules } from '../worktree/submodules.ts';
import { mergeTrees } from '../git/trees.ts';
import {
  checkoutOf,
  committedWork,
  forkPointOf,
  replaceWork,
  type TaskWorktree,
} from '../worktree/task-worktree.ts';

/**
 * Moves committed work onto the target's tip. On a conflict nothing changes, unless `markConflict`
 * asks for the markers to be put into the worktree for an agent to resolve.
 */
export async function catchUp(
  taskWorktree: TaskWorktree,
  options: { markConflict?: boolean } = {},
): Promise<Verdict> {
  refuseUnknownOptions('catchUp', options, { markConflict: true });

  const { repo, progress } = taskWorktree;
  const { base, work } = committedWork(taskWorktree);
  const tip = await requireTip(repo, progress.target);
  if (tip === forkPointOf(taskWorktree)) return PASS;

  const newBase = await moveBase(taskWorktree, tip);
  // With the base as its parent, commits that the user has since dropped from the target stay dropped.
  const theirs = await git(repo, [
    'commit-tree',
    '-p',
    base,
    '-m',
    progress.target,
    `${newBase.base}^{tree}`,
  ]);
  const { tree, conflict } = await mergeTrees(repo, work.commit, theirs);
  if (!conflict || options.markConflict) {
    await keepEdits(taskWorktree, checkoutOf(taskWorktree));
    await replaceWork(taskWorktree, {
      ...newBase,
      tree,
      conflict: conflict && { files: conflict.files, tree },
    });
    const noSubmodules = await followSubmodules(checkoutOf(taskWorktree), taskWorktree);
    if (!conflict) return blockIf(noSubmodules);
  }
  const feedback = {
    from: 'conflict',
    text: `conflict with ${progress.target} in ${listPaths(conflict.files)}`,
    hint: `Run \`git merge ${progress.target}\` in ${progress.worktree}, resolve it and commit. Then resume.`,
    detail: conflict.explanation.replaceAll(work.commit, 'this task').replaceAll(theirs, progress.target),
  };
  return { kind: 'revise', feedback };
}
