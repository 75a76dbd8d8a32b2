import type { Checkout } from './checkout.ts';
import { git } from './git.ts';
import { requireTip } from './refs.ts';

/** `revision` is a commit's whole id, or a branch. */
export async function describeCommit(
  repo: Checkout,
  revision: string,
): Promise<{ commit: string; tree: string }> {
  const commit = /^[0-9a-f]{40,}$/.test(revision) ? revision : await requireTip(repo, revision);
  return { commit, tree: await git(repo, ['rev-parse', `${commit}^{tree}`]) };
}
