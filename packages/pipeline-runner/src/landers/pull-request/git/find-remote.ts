import { type GitSite } from '@tasuki/repo-integration';
import { git } from '@tasuki/repo-integration/internal';
import { TasukiError } from '@tasuki/run-contracts';
import { BRANCH_STEM } from '../../../workspaces/names.ts';

export interface RemoteTarget {
  name: string;
  /** The remote's branch that pull requests go to. */
  target: string;
  /** Its copy in this repository. */
  targetRef: string;
}

const FIELDS = ['HEAD', 'refname', 'symref', 'upstream:remotename', 'upstream:remoteref'];

/** The upstream of the branch that is checked out, or its namesake on `origin`, or else `origin`'s default branch. */
export async function findRemote(site: GitSite): Promise<RemoteTarget> {
  const format = `--format=${FIELDS.map((field) => `%(${field})`).join('%09')}`;
  const [names, listing] = await Promise.all([
    git(site, ['remote']),
    git(site, ['for-each-ref', format, 'refs/heads', 'refs/remotes']),
  ]);
  const [remotes, refs] = [
    names.split('\n').filter(Boolean),
    listing.split('\n').map((line) => line.split('\t')),
  ];
  const [, own = '', , tracked = '', upstream = ''] = refs.find(([head]) => head === '*') ?? [];
  const name = [tracked, 'origin', ...remotes].find((candidate) => remotes.includes(candidate));
  if (!name) {
    throw new TasukiError('invalid_config', 'this repository has no remote to open pull requests on', {
      hint: 'Add one with "git remote add origin URL", or set land to merge or branch.',
    });
  }
  const prefix = `refs/remotes/${name}/`;
  const copyOf = (branch: string): string[] | undefined => refs.find(([, ref]) => ref === prefix + branch);
  const current = own.replace('refs/heads/', '');
  const target = [
    name === tracked && upstream.replace('refs/heads/', ''),
    copyOf(current) && current,
    copyOf('HEAD')?.[2]?.slice(prefix.length),
    ['main', 'master'].find(copyOf),
    current,
  ].find((branch) => branch && !isTaskBranch(branch));
  if (target) return { name, target, targetRef: prefix + target };
  throw new TasukiError('git_failed', `no branch of ${name} is known that pull requests could go to`, {
    hint: 'Check that branch out with `git switch`.',
  });
}

export function isTaskBranch(branch: string): boolean {
  return branch.startsWith(`${BRANCH_STEM}/`);
}
