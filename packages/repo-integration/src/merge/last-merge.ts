import { spawnSync } from 'node:child_process';
import { TasukiError } from '@tasuki/run-contracts';
import { UNATTENDED, type GitSite } from '../git/git.ts';

export interface Merge {
  commit: string;
  /** An ISO time. */
  mergedAt: string;
  /** Whether it merged the tip that `branch` has now. `undefined` if there is no such branch. */
  mergedTip: boolean | undefined;
}

/**
 * The newest merge on the target's own line that changed the file, among those whose message has a
 * line that starts with `subject`. It blocks, so it is only for a rare question that cannot wait.
 */
export function lastMergeOf(
  site: GitSite,
  { target, branch, file, subject }: Record<'target' | 'branch' | 'file' | 'subject', string>,
): Merge | undefined {
  const search = ['--max-count=1', '--first-parent', '--merges', '--basic-regexp', `--grep=^${subject}`];
  const format = ['--no-commit-header', '--format=%H %ct %P'];
  const found = askGit(site, [
    'rev-list',
    ...search,
    ...format,
    `refs/heads/${target}`,
    '--',
    `:(literal)${file}`,
  ]);
  const [commit, time, , merged] = found.split(' ');
  if (!commit) return undefined;
  const tip = askGit(site, ['for-each-ref', '--format=%(objectname)', `refs/heads/${branch}`]);
  const mergedAt = new Date(1000 * Number(time)).toISOString();
  return { commit, mergedAt, mergedTip: tip === '' ? undefined : tip === merged };
}

function askGit({ cwd, env }: GitSite, args: readonly string[]): string {
  const { status, stdout, stderr, error } = spawnSync('git', args, {
    cwd,
    env: { ...env, ...UNATTENDED },
    encoding: 'utf8',
  });
  if (status === 0) return stdout.trim();
  throw new TasukiError('git_failed', `git ${args[0]} failed: ${error?.message ?? stderr.trim()}`, {
    hint: `Mend what git reports in ${cwd}, then try again.`,
  });
}
