import { TasukiError } from '@tasuki/run-contracts';
import type { Checkout } from '../git/checkout.ts';
import type { Supervision } from '../git/supervised-git.ts';
import type { Folder } from '../worktree/folder.ts';
import { localFileTest } from '../worktree/local-files.ts';
import { localFilesOf } from '../worktree/set-up.ts';
import { git } from '../git/git.ts';
import { listPaths } from './path-matcher.ts';
import { clearRefLock, headOf, isAncestor, readRef, requireTip, tipOf } from '../git/refs.ts';
import { withScratchIndex } from '../git/scratch-index.ts';
import { readStatus, type StatusEntry } from '../git/status.ts';
import { collectHead, lastTipOf, visibleTipOf } from '../worktree/inner-git.ts';
import { stageAll } from '../git/stage-all.ts';
import { dirtySubmodules, unpublishedSubmodules } from '../worktree/submodules.ts';
import {
  ABSENT,
  commitTree,
  pathsOf,
  stage,
  stagedChanges,
  treeWith,
  type FileChange,
} from '../git/trees.ts';
import { baseOf, checkoutOf, isSettled, type TaskWorktree } from '../worktree/task-worktree.ts';

/** Adds changes that may not land to the kept ref, whose tree is a base with only such changes. */
export async function keepChanges(taskWorktree: TaskWorktree, changes: readonly FileChange[]): Promise<void> {
  if (changes.length === 0) return;
  const { repo, keptRef, progress } = taskWorktree;
  const parent = (await readRef(repo, keptRef)) ?? baseOf(taskWorktree);
  const tree = await treeWith(checkoutOf(taskWorktree), parent, changes);
  const commit = await commitTree(
    repo,
    tree,
    [parent],
    `Keep changes outside the scope of ${progress.branch}`,
  );
  await git(repo, ['update-ref', keptRef, commit]);
  const files = [...new Set([...(progress.kept?.files ?? []), ...pathsOf(changes)])];
  await taskWorktree.record({ kept: { ref: keptRef, files } });
}

/** Before a worktree and its branch go: puts all in them that has not landed under a ref. */
export async function keepUnlandedWork(
  taskWorktree: TaskWorktree,
  worktree: Folder | undefined,
  tip: string | undefined,
): Promise<void> {
  const commit = worktree ? await snapshot(taskWorktree, worktree, tip) : tip;
  if (commit) await keepCommit(taskWorktree, commit);
}

/** Before the runner writes over a folder that it took for committed: puts a person's edits and commits under a ref. */
export async function keepEdits(
  taskWorktree: TaskWorktree,
  folder: Folder,
  known?: readonly StatusEntry[],
): Promise<void> {
  const isLocal = localFileTest(folder);
  const hasEdits = (known ?? (await readStatus(folder))).some(
    ({ state, path }) => state !== 'ignored' && !isLocal(path) && !taskWorktree.isRecord(path),
  );
  const { branch, work } = taskWorktree.progress;
  const tip = await tipOf(folder, branch);
  if (hasEdits || visibleTipOf(folder) !== lastTipOf(folder)) {
    await collectHead(folder, { leavesBranch: true });
    await keepUnlandedWork(taskWorktree, folder, tip);
  } else if (tip && tip !== work?.commit && isSettled(taskWorktree, folder))
    await keepCommit(taskWorktree, tip);
}

/** Puts a commit under a ref, unless it is the task's committed work or the target has it. */
export async function keepCommit(taskWorktree: TaskWorktree, commit: string): Promise<void> {
  const { repo, progress } = taskWorktree;
  const landed = progress.merge.status === 'merged' ? progress.merge.commit : undefined;
  if ([progress.base, progress.work?.commit, landed].includes(commit)) return;
  if (await isAncestor(repo, commit, await requireTip(repo, progress.target))) return;
  // Named after the commit, so that a second try never overwrites what the first one kept.
  const ref = `${taskWorktree.keptRef}-${commit.slice(0, 8)}`;
  clearRefLock(repo, ref);
  await git(repo, ['update-ref', ref, commit]);
  taskWorktree.onNotice(`work on ${progress.branch} that has not landed is kept in ${ref}`);
}

/** Submodules and nested repositories with changes that no commit of this repository can hold. */
export async function nestedWork(
  worktree: Folder,
  changes: readonly FileChange[],
  supervision: Partial<Supervision>,
): Promise<string[]> {
  const local = localFilesOf(worktree);
  const dirty = (await dirtySubmodules(worktree, supervision)).filter((path) => !local.has(path));
  return [...new Set([...dirty, ...(await unpublishedSubmodules(worktree, changes, supervision))])];
}

/** Tells the additions of files that were copied, that set-up made, or that are the runner's records. */
export function localAdditionTest(taskWorktree: TaskWorktree): (change: FileChange) => boolean {
  const isLocal = localAdditionsIn(checkoutOf(taskWorktree));
  return (change) => isLocal(change) || (change.before.mode === ABSENT && taskWorktree.isRecord(change.path));
}

export function localAdditionsIn(worktree: Checkout): (change: FileChange) => boolean {
  const isLocal = localFileTest(worktree);
  return ({ path, before }) => before.mode === ABSENT && isLocal(path);
}

/** A commit that holds the worktree's files, its HEAD and its branch. */
async function snapshot(
  taskWorktree: TaskWorktree,
  worktree: Folder,
  tip: string | undefined,
): Promise<string> {
  const head =
    (await headOf(worktree)).commit ??
    tip ??
    (await requireTip(taskWorktree.repo, taskWorktree.progress.target));
  const parents = [...new Set([head, tip ?? head])];
  return withScratchIndex(worktree, async (site) => {
    await stageAll({ ...worktree, ...site });
    const changes = await stagedChanges(site, head);
    const local = changes.filter(localAdditionTest(taskWorktree));
    const nested = await nestedWork(
      worktree,
      changes.filter((change) => !local.includes(change)),
      taskWorktree,
    );
    if (nested.length > 0) {
      throw new TasukiError(
        'git_failed',
        `${worktree.cwd} holds work that cannot be kept, in ${listPaths(nested)}`,
        {
          hint: 'It is inside a submodule or nested repository. Push it, move it away or undo it, then resume.',
        },
      );
    }
    if (local.length === changes.length && parents.length === 1) return head;
    await stage(site, local, 'before');
    const tree = await git(site, ['write-tree']);
    return commitTree(
      taskWorktree.repo,
      tree,
      parents,
      `Keep unfinished work of ${taskWorktree.progress.branch}`,
    );
  });
}
