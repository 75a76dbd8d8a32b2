import { fieldsOf, git, type GitSite } from './git.ts';

export interface StatusEntry {
  state: 'changed' | 'untracked' | 'ignored';
  /** Ends in `/` for a nested repository, and for a folder that is ignored as a whole. */
  path: string;
}

/** How the files differ from HEAD. What lies inside submodules is left out. */
export async function readStatus(site: GitSite, { ignored = false } = {}): Promise<StatusEntry[]> {
  const args = [
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    '--ignore-submodules=all',
  ];
  return fieldsOf(await git(site, [...args, `--ignored=${ignored ? 'matching' : 'no'}`])).map((line) => ({
    state: line.startsWith('??') ? 'untracked' : line.startsWith('!!') ? 'ignored' : 'changed',
    path: line.slice(3),
  }));
}
