import type { BlockReason } from '@tasuki/run-contracts';
import { markedCommits, withMark, type TaskMark } from './task-marks.ts';
import { listPaths } from './path-matcher.ts';
import { requireTip } from './refs.ts';
import type { Repository } from './repository.ts';
import { commitTree, mergeTrees } from './trees.ts';

/** The landings that `commit` holds and the target does not. */
export function findUnmergedMarks(repo: Repository, target: string, commit: string): Promise<TaskMark[]> {
  return markedCommits(repo, `refs/heads/${target}..${commit}`);
}

/** Makes the commit `to`, which would merge reviewed work into the target at `from`. No ref or file changes. */
export async function draftMerge(
  repo: Repository,
  { target, commit, mark, message }: { target: string; commit: string; mark: TaskMark; message: string },
): Promise<{ from: string; to: string } | BlockReason> {
  const from = await requireTip(repo, target);
  const { tree, conflict } = await mergeTrees(repo, from, commit);
  if (conflict)
    return { cause: 'conflict', reason: `conflict with ${target} in ${listPaths(conflict.files)}` };
  return { from, to: await commitTree(repo, tree, [from, commit], withMark(message, mark)) };
}
