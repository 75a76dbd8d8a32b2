import { runPlan, type GitPlan } from './git-plan.ts';
import { fieldsOf, type GitOptions, type GitSite } from './git.ts';

export interface StatusEntry {
  state: 'changed' | 'untracked' | 'ignored';
  /** Ends in `/` for a nested repository, and for a folder that is ignored as a whole. */
  path: string;
}

type StatusOptions = { ignored?: boolean } & Pick<GitOptions, 'ownProcessGroup'>;

/** How the files differ from HEAD. What lies inside submodules is left out. */
export function readStatus(site: GitSite, options?: StatusOptions): Promise<StatusEntry[]> {
  return runPlan(readStatusPlan(site, options));
}

export function* readStatusPlan(
  site: GitSite,
  { ignored, ownProcessGroup }: StatusOptions = {},
): GitPlan<StatusEntry[]> {
  const args = [
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    '--ignore-submodules=all',
  ];
  const { stdout } = yield [site, [...args, `--ignored=${ignored ? 'matching' : 'no'}`], { ownProcessGroup }];
  return fieldsOf(stdout).map((line) => ({
    state: line.startsWith('??') ? 'untracked' : line.startsWith('!!') ? 'ignored' : 'changed',
    path: line.slice(3),
  }));
}
