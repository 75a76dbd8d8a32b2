import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import type { Checkout } from '../git/checkout.ts';
import type { Supervision } from '../git/supervised-git.ts';
import type { Folder } from '../worktree/folder.ts';
import { editedLocalFiles, localFilesOf } from '../worktree/set-up.ts';
import { git } from '../git/git.ts';
import { listPaths } from './path-matcher.ts';
import { clearRefLock, headOf, isAncestor, readRef, requireTip } from '../git/refs.ts';
import { withScratchIndex } from '../git/scratch-index.ts';
import type { StatusEntry } from '../git/status.ts';
import { dirtySubmodules, unpublishedSubmodules } from '../worktree/submodules.ts';
import {
  ABSENT,
  ADD_ALL,
  commitTree,
  pathsOf,
  stage,
  stagedChanges,
  treeWith,
  type FileChange,
} from '../git/trees.ts';
import { baseOf, removeWithEmptyParents, checkoutOf, type TaskWorktree } from '../worktree/task-worktree.ts';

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
  const { repo, progress } = taskWorktree;
  const commit = worktree ? await snapshot(taskWorktree, worktree, tip) : tip;
  const landed = progress.merge.status === 'merged' ? progress.merge.commit : undefined;
  if (!commit || [progress.base, progress.work?.commit, landed].includes(commit)) return;
  if (await isAncestor(repo, commit, await requireTip(repo, progress.target))) return;
  // Named after the commit, so that a second try never overwrites what the first one kept.
  const ref = `${taskWorktree.keptRef}-${commit.slice(0, 8)}`;
  clearRefLock(repo, ref);
  await git(repo, ['update-ref', ref, commit]);
  taskWorktree.onNotice(`work on ${progress.branch} that has not landed is kept in ${ref}`);
}

/**
 * Saves what the agent wrote but git will not hold. New ignored files are moved out, so that the
 * checks cannot lean on them. Folders that are ignored as a whole, such as packages and caches, stay.
 */
export function setUntrackedFilesAside(taskWorktree: TaskWorktree, status: readonly StatusEntry[]): void {
  const [worktree, folder] = [checkoutOf(taskWorktree), taskWorktree.asideDir];
  const local = localFilesOf(worktree);
  const ignored = status
    .filter(
      ({ state, path }) =>
        state === 'ignored' && !path.endsWith('/') && !local.has(path) && !taskWorktree.isRecord(path),
    )
    .map(({ path }) => path);
  const saved = [...ignored, ...editedLocalFiles(worktree)];
  for (const path of saved) cpSync(join(worktree.cwd, path), join(folder, path), { verbatimSymlinks: true });
  for (const path of ignored) removeWithEmptyParents(worktree.cwd, path);
  if (saved.length > 0)
    taskWorktree.onNotice(`ignored and local files do not land, so ${listPaths(saved)} went to ${folder}`);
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
  const local = localFilesOf(worktree);
  // A repository that set-up cloned is listed as a folder.
  return ({ path, before }) => before.mode === ABSENT && (local.has(path) || local.has(`${path}/`));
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
    await git(site, ADD_ALL);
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
