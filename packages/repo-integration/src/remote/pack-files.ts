import { TasukiError, type PackedFiles } from '@tasuki/run-contracts';
import type { Supervision } from '../git/supervised-git.ts';
import type { Folder } from '../worktree/folder.ts';
import { git, type GitSite } from '../git/git.ts';
import { nestedWork } from '../commit/keep.ts';
import { listPaths } from '../commit/path-matcher.ts';
import { withScratchIndex } from '../git/scratch-index.ts';
import { stageAll } from '../git/stage-all.ts';
import { shareHead } from '../worktree/inner-git.ts';
import { stage, stagedChanges, type FileChange } from '../git/trees.ts';

/** Tells the additions that belong to one machine, such as copied files. They never travel. */
type LocalTest = (change: FileChange) => boolean;

/** Which of a folder's files travel. */
export interface Packing {
  isLocal: LocalTest;
  /** For the git that looks into submodules. */
  supervision: Partial<Supervision>;
}

/** These commits never enter a branch, and a worker's git may have no identity. */
const TRANSFER_IDENTITY: NodeJS.ProcessEnv = {
  GIT_AUTHOR_NAME: 'Tasuki',
  GIT_AUTHOR_EMAIL: 'tasuki@localhost',
  GIT_COMMITTER_NAME: 'Tasuki',
  GIT_COMMITTER_EMAIL: 'tasuki@localhost',
};

/** The worktree's files as a commit. Nothing in the worktree changes. */
export async function packFiles(worktree: Folder, head: string, packing: Packing): Promise<PackedFiles> {
  const tree = await withScratchIndex(worktree, (site) =>
    stageFiles({ ...worktree, ...site }, head, packing),
  );
  return { head, commit: tree ? await transferCommit(worktree, tree, [head], 'Uncommitted files') : head };
}

/**
 * Makes the worktree's files and HEAD those that came back. If its files were neither those that
 * were sent nor those, somebody has changed them meanwhile, and `keep` is first given a commit of them.
 */
export async function unpackFiles(
  worktree: Folder,
  { head, sent, returned }: { head: string; sent: PackedFiles; returned: PackedFiles },
  { keep, ...packing }: Packing & { keep: (commit: string) => Promise<void> },
): Promise<void> {
  if (returned.commit === sent.commit && returned.head === sent.head) return;
  const tree = (await stageFiles(worktree, head, packing)) ?? (await git(worktree, ['write-tree']));
  const known = await git(worktree, ['rev-parse', `${sent.commit}^{tree}`, `${returned.commit}^{tree}`]);
  if (!known.includes(tree)) await keep(await transferCommit(worktree, tree, [head], 'Changes made by hand'));
  await git(worktree, ['read-tree', '--reset', '-u', '--no-recurse-submodules', returned.commit]);
  // Work that has strayed stays off the branch, to be judged as it would be had it been done here.
  if (returned.head !== head)
    await git(worktree, ['update-ref', ...(returned.strayed ? ['--no-deref'] : []), 'HEAD', returned.head]);
  await shareHead(worktree);
}

export function transferCommit(
  site: GitSite,
  tree: string,
  parents: readonly string[],
  message: string,
): Promise<string> {
  const options = [...parents.flatMap((parent) => ['-p', parent]), '--no-gpg-sign', '-m', message];
  return git({ ...site, env: { ...site.env, ...TRANSFER_IDENTITY } }, ['commit-tree', ...options, tree]);
}

/** Puts the files that travel into the index. Gives their tree, unless it is that of `head`. */
async function stageFiles(
  worktree: Folder,
  head: string,
  { isLocal, supervision }: Packing,
): Promise<string | undefined> {
  await stageAll(worktree);
  const changes = await stagedChanges(worktree, head);
  const [local, own] = [changes.filter(isLocal), changes.filter((change) => !isLocal(change))];
  const nested = await nestedWork(worktree, own, supervision);
  if (nested.length > 0) {
    const message = `changes inside a submodule or nested repository cannot travel: ${listPaths(nested)}`;
    throw new TasukiError('git_failed', message, {
      hint: 'Push them from there, or undo them. Then resume.',
    });
  }
  await stage(worktree, local, 'before');
  return own.length > 0 ? git(worktree, ['write-tree']) : undefined;
}
