import { TasukiError } from '@tasuki/run-contracts';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { findCheckout } from './checkout.ts';
import { complaintOf, git, runGit, type GitSite } from './git.ts';
import { withScratchIndex } from './scratch-index.ts';
import { ADD_ALL } from './trees.ts';

const MAX_DIFF_BYTES = 32 * 2 ** 20;

/** Overrides each setting that changes how a diff is written. */
export const PLAIN_DIFF: readonly string[] = `
  -c core.quotePath=false -c core.attributesFile=/dev/null -c diff.suppressBlankEmpty=false
  diff --no-color --no-ext-diff --no-textconv --no-relative --src-prefix=a/ --dst-prefix=b/ --full-index
  --unified=3 --inter-hunk-context=0 -O/dev/null --diff-algorithm=myers --indent-heuristic
  --find-renames -l1000 --submodule=short --ignore-submodules=untracked`
  .trim()
  .split(/\s+/);

/**
 * A unified diff of the whole repository, the same whatever the user's git settings.
 * `A..B` and `A...B` compare commits. One revision, by default HEAD, is compared with the files
 * as they are now: staged, unstaged and untracked, but not ignored.
 */
export async function readDiff(
  cwd: string,
  options: { range?: string; env?: NodeJS.ProcessEnv } = {},
): Promise<string> {
  refuseUnknownOptions('readDiff', options, { range: true, env: true });
  const { range, env = process.env } = options;
  if (range !== undefined && /^-|^$|\0/.test(range)) throw badRange(range, 'it is not a revision');
  const { checkout, head } = await findCheckout(cwd, env);
  if (range?.includes('..')) return diffOf(checkout, range);
  const from = range ?? head ?? (await git(checkout, ['hash-object', '-t', 'tree', '/dev/null']));
  return withScratchIndex(checkout, async (site) => {
    // Exit 1 means that something was passed over, such as a nested repository with no commit.
    const add = ['-c', 'core.splitIndex=false', ...ADD_ALL, '--intent-to-add', '--ignore-errors'];
    await git(site, add, { accept: [1] });
    return diffOf(site, from);
  });
}

async function diffOf(site: GitSite, range: string): Promise<string> {
  const result = await runGit(site, [...PLAIN_DIFF, range, '--'], {
    accept: [128, 129],
    maxBytes: MAX_DIFF_BYTES,
  });
  if (result.code !== 0) throw badRange(range, complaintOf(result).replace(/^fatal: |\n[^]*/g, ''));
  return result.stdout;
}

function badRange(range: string, why: string): TasukiError {
  return new TasukiError('invalid_input', `cannot take the diff of ${JSON.stringify(range)}: ${why}`, {
    hint: 'Give a revision such as HEAD~1, or a range such as main...HEAD.',
  });
}
