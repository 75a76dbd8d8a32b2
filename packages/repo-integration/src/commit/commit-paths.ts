import { TasukiError, type CommandRunner } from '@tasuki/run-contracts';
import { isKey, refuseUnknownOptions, withoutVariables } from '@tasuki/run-system';
import { findCheckout, findCheckoutPlan } from '../git/checkout.ts';
import { runPlan, type GitPlan } from '../git/git-plan.ts';
import { runGit, withoutRepositoryVariables, type GitOptions, type GitSite } from '../git/git.ts';
import { operationInProgressPlan } from '../git/refs.ts';
import { readStatusPlan } from '../git/status.ts';
import { throughRunner } from '../git/supervised-git.ts';

// For runners that keep records in the user's own checkout. `cwd` is its top.

const MOST_AMENDS = 3;

/** The files that differ from HEAD, untracked ones included, sorted. */
export function listDirtyPaths(cwd: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  return runPlan(listDirtyPathsPlan(cwd, env));
}

export function* listDirtyPathsPlan(cwd: string, env: NodeJS.ProcessEnv): GitPlan<string[]> {
  const status = yield* readStatusPlan({ cwd, env: withoutRepositoryVariables(env) });
  return [...new Set(status.map(({ path }) => path))].toSorted();
}

/**
 * Commits those of the paths that are dirty, and leaves whatever else is staged as it is. What a hook
 * rewrites in them is amended in. `commands` starts the commit, and so its hooks. Gives the commit,
 * if one was needed. Throws `git_failed`.
 */
export function commitPaths(
  cwd: string,
  env: NodeJS.ProcessEnv,
  commit: { paths: readonly string[]; message: string; commands?: CommandRunner },
): Promise<string | undefined> {
  return runPlan(commitPathsPlan(cwd, env, commit));
}

export function* commitPathsPlan(
  cwd: string,
  env: NodeJS.ProcessEnv,
  commit: { paths: readonly string[]; message: string; commands?: CommandRunner },
): GitPlan<string | undefined> {
  refuseUnknownOptions('commitPaths', commit, { paths: true, message: true, commands: true });
  const { paths, message, commands } = commit;
  const withHooks = commands ? { start: throughRunner({ commands }) } : { hooks: true };
  // The hooks may run what an agent has written in the checkout.
  const { checkout } = yield* findCheckoutPlan(cwd, withoutVariables(env, isKey));
  const operation = yield* operationInProgressPlan(checkout);
  if (operation) {
    throw new TasukiError('git_failed', `${operation} is in progress in ${cwd}`, {
      hint: 'Finish it or abort it.',
    });
  }
  const wanted = new Set(paths);
  let commits = 0;
  for (; commits <= MOST_AMENDS; commits++) {
    const dirty = (yield* readStatusPlan(checkout)).filter(({ path }) => wanted.has(path));
    if (dirty.length === 0) break;
    const untracked = dirty.filter(({ state }) => state === 'untracked');
    const wording = commits === 0 ? ['--message', message] : ['--amend', '--no-edit', '--allow-empty'];
    yield* onPaths(checkout, ['add', '--intent-to-add'], untracked);
    try {
      yield* onPaths(
        checkout,
        ['commit', '--quiet', '--only', '--cleanup=whitespace', ...wording],
        dirty,
        withHooks,
      );
    } catch (error) {
      yield* onPaths(checkout, ['rm', '--quiet', '--cached'], untracked);
      throw error;
    }
  }
  return commits === 0 ? undefined : (yield [checkout, ['rev-parse', 'HEAD']]).stdout.trim();
}

/** The commit that a revision names, if it names one. */
export async function findCommit(
  cwd: string,
  env: NodeJS.ProcessEnv,
  revision: string,
): Promise<string | undefined> {
  const { checkout } = await findCheckout(cwd, env);
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`];
  const { code, stdout } = await runGit(checkout, args, { accept: [1, 128] });
  return code === 0 && /^[0-9a-f]+\n$/.test(stdout) ? stdout.trim() : undefined;
}

/** In its own process group, so that a kill of the runner never leaves a lock on the user's index. */
function* onPaths(
  site: GitSite,
  args: string[],
  files: readonly { path: string }[],
  options?: GitOptions,
): GitPlan<void> {
  if (files.length === 0) return;
  const input = files.map(({ path }) => `:(literal)${path}\0`).join('');
  const pathspecs = ['--pathspec-from-file=-', '--pathspec-file-nul'];
  yield [
    site,
    ['-c', 'maintenance.auto=false', ...args, ...pathspecs],
    { input, ownProcessGroup: true, ...options },
  ];
}
