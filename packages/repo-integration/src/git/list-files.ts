import { fieldsOf, git, type GitSite } from './git.ts';

/** A `*` in a pattern matches a `/` too. */
export async function listTracked(site: GitSite, patterns: readonly string[]): Promise<string[]> {
  return fieldsOf(await git(site, ['ls-files', '-z', '--', ...patterns]));
}

/** A folder that is ignored as a whole is one entry, which ends in `/`. */
export async function listIgnored(site: GitSite): Promise<string[]> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const paths = fieldsOf(await git(site, args));
  // Git also lists what is in a folder that ignores itself.
  const folders = paths.filter((path) => path.endsWith('/'));
  return paths.filter((path) => !folders.some((folder) => path !== folder && path.startsWith(folder)));
}
