import { git } from './git.ts';
import type { Publish } from './merge-queue.ts';
import { commitRecords, withoutIgnored, type Records } from './record-commits.ts';
import { requireTip } from './refs.ts';
import { markedCommits, withMark, type TaskMark } from './task-marks.ts';
import { commitTree } from './trees.ts';
import { committedWork, forkPointOf, type TaskWorktree } from './workspace.ts';

/**
 * Lands committed work on the target, whose tip must be its fork point. Work without changes leaves an
 * empty commit. `records` land on top of it, and replace the checkout's uncommitted copies.
 */
export async function landByMerge(
  space: TaskWorktree,
  landing: { mark: TaskMark; message: string; publish: Publish; records?: Records },
): ReturnType<Publish> {
  const [{ repo }, from, { work }] = [space, forkPointOf(space), committedWork(space)];
  const records = landing.records && (await withoutIgnored(repo, landing.records));
  const last = records ? await commitRecords(repo, work.commit, records) : work;
  const parents = [...new Set([from, last.commit])];
  const to = await commitTree(repo, last.tree, parents, withMark(landing.message, landing.mark));
  await space.record({ merge: { status: 'publishing' } });
  space.signal?.throwIfAborted();
  const replacing = Object.keys(records?.files ?? {});
  const outcome = await landing.publish({ branch: space.progress.target, from, to, replacing });
  if (outcome !== 'moved' && outcome.kind === 'pass') await recordLanding(space, to);
  return outcome;
}

/** Settles a repository in which the task has changed nothing, and leaves its target where it is. */
export function passOver(space: TaskWorktree): Promise<void> {
  return recordLanding(space, forkPointOf(space));
}

/** Marks the work commit as a checked result, and leaves it on its branch for review. */
export async function landOnBranch(space: TaskWorktree, mark: TaskMark): Promise<void> {
  const { base, work } = committedWork(space);
  const commit = await commitTree(space.repo, work.tree, [base], withMark(work.message, mark));
  // Should the runner die in between, recovery moves the branch back to the work commit.
  await git(space.repo, ['update-ref', `refs/heads/${space.progress.branch}`, commit]);
  await recordLanding(space, commit, { onBranch: true });
}

/** Asks git whether a landing that was begun got through, and records it if so. */
export async function adoptLanding(space: TaskWorktree, mark: TaskMark): Promise<void> {
  const { merge, target } = space.progress;
  if (merge.status !== 'publishing') return;
  // By its trailers and not its id, since the user may have rebased since.
  const since = await markedCommits(
    space.repo,
    `${forkPointOf(space)}..${await requireTip(space.repo, target)}`,
  );
  const landing = since.find(({ id, hash }) => id === mark.id && hash === mark.hash);
  if (landing) await recordLanding(space, landing.commit);
}

export function recordLanding(
  space: TaskWorktree,
  commit: string,
  where: { onBranch?: true } = {},
): Promise<void> {
  return space.record({ merge: { status: 'merged', commit, mergedAt: new Date().toISOString(), ...where } });
}
