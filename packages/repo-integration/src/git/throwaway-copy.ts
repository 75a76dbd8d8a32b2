import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transferCommit } from '../remote/pack-files.ts';
import type { Checkout } from './checkout.ts';
import { fieldsOf, git, type GitSite } from './git.ts';
import { changesBetween, treeWith } from './trees.ts';

const SHA256_LENGTH = 64;

/** The tree of `from`, with those of the changes up to `to` that are wanted. */
export async function treeWithSome(
  checkout: Checkout,
  { from, to }: { from: string; to: string },
  isWanted: (path: string) => boolean,
): Promise<string> {
  const changes = await changesBetween(checkout, from, to);
  const wanted = changes.filter(({ path }) => isWanted(path));
  return wanted.length === changes.length ? to : treeWith(checkout, from, wanted);
}

/** A commit of the files of `treeish` that says nothing of who made them, or why. */
export function anonymousCommit(site: GitSite, treeish: string, parent: string | undefined): Promise<string> {
  return transferCommit(site, `${treeish}^{tree}`, parent ? [parent] : [], 'The work to review');
}

export async function listFilesAt(site: GitSite, treeish: string, folder: string): Promise<string[]> {
  return fieldsOf(await git(site, ['ls-tree', '-r', '-z', '--name-only', treeish, '--', folder]));
}

/**
 * Puts a commit's files at `path`, in place of what is there. The copy borrows the checkout's objects, and
 * shares no ref, setting or hook with it. Nothing else knows of it, so to delete the folder is to remove it.
 */
export async function makeThrowawayCopy(checkout: Checkout, commit: string, path: string): Promise<void> {
  rmSync(path, { recursive: true, force: true });
  mkdirSync(path, { recursive: true });
  const [copy, gitDir] = [{ cwd: path, env: checkout.env }, join(path, '.git')];
  const format = commit.length === SHA256_LENGTH ? 'sha256' : 'sha1';
  await git(copy, ['init', '--quiet', '--template=', `--object-format=${format}`]);
  writeFileSync(join(gitDir, 'objects/info/alternates'), `${join(checkout.commonDir, 'objects')}\n`);
  const shallow = join(checkout.commonDir, 'shallow');
  if (existsSync(shallow)) copyFileSync(shallow, join(gitDir, 'shallow'));
  await git(copy, ['update-ref', '--no-deref', 'HEAD', commit]);
  // The checkout's own git writes the files, since only it has the filters and can fetch what a partial clone lacks.
  const env = { ...checkout.env, GIT_INDEX_FILE: join(gitDir, 'index'), GIT_WORK_TREE: path };
  const settings = ['-c', 'core.splitIndex=false', '-c', 'core.fsmonitor=false', '-c', 'index.sparse=false'];
  await git({ cwd: checkout.cwd, env }, [
    ...settings,
    'read-tree',
    '--reset',
    '-u',
    '--no-recurse-submodules',
    commit,
  ]);
}
