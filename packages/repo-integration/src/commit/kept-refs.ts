import { git, withoutRepositoryVariables } from '../git/git.ts';

/** The refs that hold work which has not landed, as `refs/tasuki/kept/<task's key>/…`. */
export async function listKeptRefs(cwd: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const site = { cwd, env: withoutRepositoryVariables(env) };
  return (await git(site, ['for-each-ref', '--format=%(refname)', 'refs/tasuki/kept/']))
    .split('\n')
    .filter(Boolean);
}
