import { TasukiError } from '@tasuki/run-contracts';
import { findCheckout, noCommitYet, type Checkout } from './checkout.ts';
import { hooksPathOf } from '../commit/commit-hooks.ts';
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
  const signing = await git(checkout, ['config', '--type=bool', '--default=false', 'commit.gpgSign']);
  const hooksPath = await hooksPathOf(checkout);
  return { ...checkout, branch, signsCommits: signing === 'true', hooksPath };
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
