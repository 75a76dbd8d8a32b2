import { join, resolve } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import { findCheckout, noCommitYet, type Checkout } from './checkout.ts';
import { withUsersDriverScripts } from './driver-scripts.ts';
import { git, runGit, withoutRepositoryVariables, type GitSite } from './git.ts';
import { currentBranch } from './refs.ts';

/** The user's checkout, known to be fit for landing tasks. */
export interface Repository extends Checkout {
  /** The branch that work lands on: by default, the one that it was on when it was opened. */
  branch: string;
  signsCommits: boolean;
  /** `core.hooksPath`, or empty. A relative one is looked for in each worktree. */
  hooksPath: string;
}

/** Writes nothing. Throws `git_failed`, naming what keeps tasks from running here. */
export async function openRepository(
  cwd: string,
  env: NodeJS.ProcessEnv = process.env,
  target?: string,
): Promise<Repository> {
  await requireRecentGit({ cwd, env: withoutRepositoryVariables(env) });
  const { checkout, head } = await findCheckout(cwd, env);
  if (!head) throw noCommitYet(checkout);
  const branch = target ?? (await currentBranch(checkout));
  if (!branch) {
    throw new TasukiError(
      'git_failed',
      `HEAD is detached in ${checkout.cwd}, so work has no branch to land on`,
      {
        hint: 'Finish any rebase, and check out a branch with `git switch`.',
      },
    );
  }
  await requireIdentity(checkout);
  const [safe, settings] = await Promise.all([withUsersDriverScripts(checkout), readSettings(checkout)]);
  return { ...safe, branch, ...settings };
}

export async function readSettings(site: GitSite): Promise<Pick<Repository, 'signsCommits' | 'hooksPath'>> {
  const [signing, hooksPath] = await Promise.all([
    git(site, ['config', '--type=bool', '--default=false', 'commit.gpgSign']),
    git(site, ['config', '--type=path', '--default=', 'core.hooksPath'], { hooks: true }),
  ]);
  return { signsCommits: signing === 'true', hooksPath };
}

/** Where git looks for hooks in the user's checkout. */
export function hooksFolderOf({ cwd, commonDir, hooksPath }: Repository): string {
  return hooksPath ? resolve(cwd, hooksPath) : join(commonDir, 'hooks');
}

async function requireRecentGit(site: GitSite): Promise<void> {
  const version = await git(site, ['version']);
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  if (major > 2 || (major === 2 && minor >= 38)) return;
  throw new TasukiError('git_failed', `${version} is too old: tasks need git 2.38 or later`, {
    hint: 'Install a newer git.',
  });
}

async function requireIdentity(site: GitSite): Promise<void> {
  for (const role of ['GIT_AUTHOR_IDENT', 'GIT_COMMITTER_IDENT']) {
    if ((await runGit(site, ['var', role], { accept: [128] })).code === 0) continue;
    throw new TasukiError('git_failed', 'git has no identity to commit with', {
      hint: 'Set one with `git config user.name NAME` and `git config user.email ADDRESS`.',
    });
  }
}
