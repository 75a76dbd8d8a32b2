import type { BlockReason } from '@tasuki/run-contracts';
import { git, type GitSite } from '../git/git.ts';
import { PLAIN_DIFF } from '../git/read-diff.ts';

const MAX_QUOTED_PATHS = 20;

/** Quotes the change, so that a person can make it instead. `sides` are those of `git diff`. */
export async function refuseProtected(
  site: GitSite,
  sides: readonly string[],
  paths: readonly string[],
  reason: string,
): Promise<BlockReason> {
  const quoted = paths.slice(0, MAX_QUOTED_PATHS).map((path) => `:(literal)${path}`);
  return {
    cause: 'protected',
    reason,
    hint: 'If the change is wanted, make it yourself or take the files out of `protect`. Then resume.',
    detail: await git(site, [...PLAIN_DIFF, ...sides, '--', ...quoted]),
  };
}
