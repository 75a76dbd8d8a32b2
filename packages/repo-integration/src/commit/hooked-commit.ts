import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Refusal } from '@tasuki/run-contracts';
import { parseJsonAs, unlessMissing } from '@tasuki/run-system';
import * as z from 'zod';
import type { Checkout } from '../git/checkout.ts';
import { keepsRefsInFiles, readGitFile } from '../git/refs.ts';
import { runSupervisedGit, type Supervision } from '../git/supervised-git.ts';

export const COMMIT: readonly string[] =
  '-c maintenance.auto=false commit --quiet --cleanup=whitespace --allow-empty'.split(' ');

export interface CommitFailure {
  /** `files` and `message`: what a hook has refused. `tool`: a hook could not run. `git`: anything else. */
  fault: 'files' | 'message' | 'tool' | 'git';
  hook?: string;
  end: string;
  output: string;
  /** What the sandbox has stopped. */
  refused: readonly Refusal[];
}

/** What shells, npx, husky, lefthook, lint-staged and pre-commit say of a program that is not installed. */
const MISSING_TOOL = new RegExp(
  [
    /: (line )?\d+: (exec: )?\S+: not found$|: command not found|bad interpreter|env: \S+: No such file/,
    /\(code 127\)|exit status 127|Executable `.*` not found|`pre-commit` not found|No module named pre_commit/,
    /could not determine executable to run|npx canceled due to missing packages|Command "\S+" not found/,
    /Cannot find module '\/\S*node_modules\/|\[ENOENT\]|spawn \S+ ENOENT/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'm',
);

const traceSchema = z.object({
  sid: z.string(),
  child_id: z.number().optional(),
  hook_name: z.string().optional(),
  code: z.number().optional(),
});

/** Commits the index, unsigned, through its hooks or those in `folder`. Gives why not, if it could not. */
export async function commitThroughHooks(
  worktree: Checkout,
  { folder, message }: { folder?: string; message: string },
  supervision: Supervision,
): Promise<CommitFailure | undefined> {
  // Git exits with 1 whichever hook has failed, and however. Only its trace tells.
  const trace = join(worktree.gitDir, 'tasuki-commit-trace');
  rmSync(trace, { force: true });
  const site = { cwd: worktree.cwd, env: { ...worktree.env, GIT_TRACE2_EVENT: trace } };
  const hooks = folder === undefined ? [] : ['-c', hooksSetting(worktree, folder)];
  try {
    const args = [...hooks, ...COMMIT, '--no-gpg-sign', '--file=-'];
    const failure = await runSupervisedGit(
      site,
      args,
      { ...supervision, folders: foldersOf(worktree) },
      message,
    );
    if (!failure) return undefined;
    const { hook, code = 0 } = failedHookIn(unlessMissing(() => readFileSync(trace, 'utf8')) ?? '');
    if (code === 0) return { ...failure, fault: 'git' };
    const cannotRun = [-1, 126, 127].includes(code) || MISSING_TOOL.test(failure.output);
    return { ...failure, hook, fault: cannotRun ? 'tool' : hook === 'pre-commit' ? 'files' : 'message' };
  } finally {
    rmSync(trace, { force: true });
  }
}

/** A linked worktree keeps its objects and refs in the user's repository. Its config and hooks stay out of reach. */
function foldersOf(worktree: Checkout): string[] {
  const { cwd, gitDir, commonDir } = worktree;
  if (gitDir === commonDir) return [cwd];
  const shared = ['objects', 'refs', 'logs', 'reftable', 'lfs'].map((name) => join(commonDir, name));
  return [cwd, gitDir, ...shared.filter(existsSync), ...makeBranchFolder(worktree)];
}

/** The sandbox closes the other branches. Git deletes this folder when it packs the refs in it. */
function makeBranchFolder(worktree: Checkout): string[] {
  const [, ref] = /^ref: (refs\/heads\/.+)/.exec(readGitFile(worktree.gitDir, 'HEAD')) ?? [];
  if (ref === undefined || ref.includes('..') || !keepsRefsInFiles(worktree)) return [];
  const folder = dirname(join(worktree.commonDir, ref));
  mkdirSync(folder, { recursive: true });
  return [folder];
}

/** Only for this repository: a plain `-c` would reach those that a hook's tests make, and run the hooks there too. */
function hooksSetting({ gitDir }: Checkout, folder: string): string {
  const file = join(gitDir, 'tasuki-hooks-config');
  rmSync(file, { force: true });
  writeFileSync(file, `[core]\n\thooksPath = ${JSON.stringify(folder)}\n`, { flag: 'wx' });
  return `includeIf.gitdir:${gitDir.replace(/[=*[\\]/g, '?')}.path=${file}`;
}

/** Each git that a hook starts writes to the same trace. */
function failedHookIn(trace: string): { hook?: string; code?: number } {
  const all = trace.split('\n').flatMap((line) => parseJsonAs(traceSchema, line) ?? []);
  const events = all.filter(({ sid }) => sid === all[0]?.sid);
  const hooks = events
    .filter(({ hook_name: name }) => name?.includes('commit'))
    .map(({ hook_name: hook, child_id: id }) => ({
      hook,
      code: events.findLast(({ child_id: other }) => other === id)?.code,
    }));
  return hooks.find(({ code }) => code) ?? {};
}
