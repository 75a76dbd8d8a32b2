import type { BlockReason, PackedFiles } from '@tasuki/run-contracts';
import { refuseUnknownOptions } from '@tasuki/run-system';
import type { Checkout } from '../git/checkout.ts';
import { setUpWorktree, type WorktreeSetUp } from '../worktree/set-up.ts';
import { watchGitState } from '../git/watch-git-state.ts';
import { git } from '../git/git.ts';
import { localAdditionsIn } from '../commit/keep.ts';
import { headOf, isAncestor } from '../git/refs.ts';
import type { Supervision } from '../git/supervised-git.ts';
import { openWorktree } from '../worktree/git-worktrees.ts';
import { packFiles } from './pack-files.ts';

/** A worker's copy of files that were sent to it, for one attempt at one call. */
export interface WorkerWorktree {
  /** The files as they are now. Gives those that were sent if nothing has changed. */
  pack(): Promise<PackedFiles>;
  /** The names of the git settings that have changed since set-up. They are the whole clone's. */
  changedSettings(): Promise<string[]>;
}

/** Makes a detached worktree in which the sent files are as committed or uncommitted as they were on the sender. */
export async function openWorkerWorktree(
  repo: Checkout,
  options: { path: string; sent: PackedFiles; setUp: WorktreeSetUp } & Supervision,
): Promise<WorkerWorktree | BlockReason> {
  refuseUnknownOptions('openWorkerWorktree', options, {
    path: true,
    sent: true,
    setUp: true,
    recordDir: true,
    commands: true,
    signal: true,
  });
  const { path, sent, setUp } = options;
  const worktree = await openWorktree(repo, { path }, sent.commit);
  const problem = await setUpWorktree(worktree, setUp, options);
  if (problem) return problem;
  if (sent.head !== sent.commit)
    await git(worktree, ['reset', '--quiet', '--intent-to-add', sent.head, '--']);
  const isLocal = localAdditionsIn(worktree);
  const gitChanges = await watchGitState(repo, worktree);
  return {
    changedSettings: async () => (await gitChanges()).settings,
    pack: async () => {
      const { branch, commit: head = sent.head } = await headOf(worktree);
      const files = await packFiles(worktree, head, { isLocal, supervision: options });
      if (head === sent.head) return (await haveSameFiles(repo, files, sent)) ? sent : files;
      return { ...files, strayed: branch !== undefined || !(await isAncestor(repo, sent.head, head)) };
    },
  };
}

async function haveSameFiles(repo: Checkout, one: PackedFiles, other: PackedFiles): Promise<boolean> {
  if (one.commit === other.commit) return true;
  const trees = await git(repo, ['rev-parse', `${one.commit}^{tree}`, `${other.commit}^{tree}`]);
  return new Set(trees.split('\n')).size === 1;
}
