import { fieldsOf, git, type GitSite } from './git.ts';

/** The local branches whose names begin with `start`, in any case, and the task that each one's tip is marked with. */
export async function listBranches(
  site: GitSite,
  start: string,
): Promise<{ name: string; taskId: string }[]> {
  const format = '--format=%(refname:lstrip=2) %(trailers:key=Tasuki-Task,valueonly)%00';
  const patterns = [`refs/heads/${start}*`, `refs/heads/${start}*/**`];
  return fieldsOf(await git(site, ['for-each-ref', '--ignore-case', format, ...patterns])).map((entry) => {
    const [name = '', ...words] = entry.trim().split(' ');
    return { name, taskId: words.join(' ') };
  });
}
