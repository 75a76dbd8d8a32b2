import { git, withoutRepositoryVariables, type GitSite } from '../git/git.ts';

/** The refs that hold work which has not landed, as `refs/tasuki/kept/<task's key>/…`. */
export async function listKeptRefs(cwd: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const site = { cwd, env: withoutRepositoryVariables(env) };
  return (await git(site, ['for-each-ref', '--format=%(refname)', 'refs/tasuki/kept/']))
    .split('\n')
    .filter(Boolean);
}

/** Points the ref at a commit, or with none deletes it. */
export async function setKeptRef(repo: GitSite, ref: string, commit: string | undefined): Promise<void> {
  await git(repo, ['update-ref', ...(commit ? [ref, commit] : ['-d', ref])], { ownProcessGroup: true });
}
