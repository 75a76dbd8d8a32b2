import { TasukiError } from '@tasuki/run-contracts';
import { runPlan, type GitPlan } from './git-plan.ts';
import { complaintOf, withoutRepositoryVariables, type GitSite } from './git.ts';

/** A working tree, main or linked. `cwd` is its top. */
export interface Checkout extends GitSite {
  /** Holds this working tree's index and HEAD. */
  gitDir: string;
  /** Holds the objects and branches, which all working trees share. */
  commonDir: string;
}

/** The checkout that holds `cwd`, and its HEAD unless nothing is committed yet. */
export function findCheckout(
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<{ checkout: Checkout; head: string | undefined }> {
  return runPlan(findCheckoutPlan(cwd, env));
}

export function* findCheckoutPlan(
  cwd: string,
  fullEnv: NodeJS.ProcessEnv,
): GitPlan<{ checkout: Checkout; head: string | undefined }> {
  const env = withoutRepositoryVariables(fullEnv);
  const places = ['--path-format=absolute', '--show-toplevel', '--git-dir', '--git-common-dir'];
  const result = yield [
    { cwd, env },
    ['rev-parse', ...places, '--verify', '--quiet', 'HEAD'],
    {
      accept: [1, 128],
    },
  ];
  const [top, gitDir, commonDir, head] = result.stdout.split('\n');
  if (!top || !gitDir || !commonDir) {
    throw new TasukiError('git_failed', `${cwd} is not in a git repository: ${complaintOf(result)}`, {
      hint: 'Go to a repository’s folder, or make one with `git init`.',
    });
  }
  return { checkout: { cwd: top, env, gitDir, commonDir }, head: head || undefined };
}

export function noCommitYet({ cwd }: Checkout): TasukiError {
  return new TasukiError('git_failed', `the repository at ${cwd} has no commit yet`, {
    hint: 'Make a first commit: a worktree has to start from one.',
  });
}
