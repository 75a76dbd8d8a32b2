import { fieldsOf, git, type GitSite } from './git.ts';

/** A `*` in a pattern matches a `/` too. */
export async function listTracked(site: GitSite, patterns: readonly string[]): Promise<string[]> {
  return fieldsOf(await git(site, ['ls-files', '-z', '--', ...patterns]));
}

/** A folder that is ignored as a whole is one entry, which ends in `/`. */
export async function listIgnored(site: GitSite): Promise<string[]> {
  return fieldsOf(
    await git(site, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']),
  );
}
