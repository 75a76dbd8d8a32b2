import { blockIf, PASS, type Verdict } from '@tasuki/run-contracts';
import { git } from './git.ts';
import { listPaths } from './path-matcher.ts';
import { moveFooting } from './record-commits.ts';
import { requireTip } from './refs.ts';
import { fillSubmodules } from './submodules.ts';
import { mergeTrees } from './trees.ts';
import { checkoutOf, committedWork, forkPointOf, replaceWork, type TaskWorktree } from './workspace.ts';

/**
 * Moves committed work onto the target's tip. On a conflict nothing changes, unless `markConflict`
 * asks for the markers to be put into the worktree for an agent to resolve.
 */
export async function catchUp(
  space: TaskWorktree,
  { markConflict }: { markConflict: boolean },
): Promise<Verdict> {
  const { repo, progress } = space;
  const { base, work } = committedWork(space);
  const tip = await requireTip(repo, progress.target);
  if (tip === forkPointOf(space)) return PASS;

  const footing = await moveFooting(space, tip);
  // With the base as its parent, commits that the user has since dropped from the target stay dropped.
  const theirs = await git(repo, [
    'commit-tree',
    '-p',
    base,
    '-m',
    progress.target,
    `${footing.base}^{tree}`,
  ]);
  const { tree, conflict } = await mergeTrees(repo, work.commit, theirs);
  if (!conflict || markConflict) {
    await replaceWork(space, { ...footing, tree, conflict: conflict && { files: conflict.files, tree } });
    const noSubmodules = await fillSubmodules(checkoutOf(space), space);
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
