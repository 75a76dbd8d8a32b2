import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Obstacle } from '@tasuki/run-contracts';
import { unlessMissing } from '@tasuki/run-system';
import type { Checkout } from './checkout.ts';
import { localFilesOf } from './furnish.ts';
import { gatherCommits, workLeftBehind } from './gather-commits.ts';
import { git } from './git.ts';
import { keepChanges, localAdditionTest, setIgnoredFilesAside } from './keep.ts';
import { listPaths, pathMatcher } from './path-matcher.ts';
import { PLAIN_DIFF } from './read-diff.ts';
import { readStatus } from './status.ts';
import { dirtySubmodules, unpublishedSubmodules } from './submodules.ts';
import { runSupervisedGit } from './supervised-git.ts';
import { pathsOf, stage, stagedChanges, type Change } from './trees.ts';
import {
  baseOf,
  committedWork,
  replaceWork,
  restoreWork,
  worktreeOf,
  type Work,
  type Workspace,
} from './workspace.ts';

export interface CommitRules {
  subject: string;
  /** When the task began. */
  since: string;
  /** What may land. Absent: any file. */
  scope?: readonly string[];
  protect: readonly string[];
  /** The caller's own say on the changed paths, before anything is committed. */
  judge(paths: readonly string[]): Obstacle | undefined;
}

/** `rejected`: the work itself is at fault, and only its author can mend it. */
export type CommitFault = { status: 'failed' | 'rejected'; obstacle: Obstacle };

const MAX_QUOTED_PATHS = 20;

/**
 * Turns the worktree's whole difference from its base, committed or not, into one commit, and
 * seals the worktree. After a fault every file is still there.
 */
export async function commitWork(space: Workspace, rules: CommitRules): Promise<CommitFault | undefined> {
  if (space.progress.sealed) return undefined;
  const worktree = worktreeOf(space);
  const head = await gatherCommits(space, worktree, rules.since);
  if (typeof head !== 'string') return { status: 'rejected', obstacle: head };

  await git(worktree, ['add', '--all']);
  const staged = sortChanges(space, await stagedChanges(worktree, baseOf(space)), rules);
  await stage(worktree, staged.local, 'before');
  const objection = await objectionTo(space, staged, rules);
  if (objection) return { status: 'rejected', obstacle: objection };
  const conflict = await unresolvedConflict(space, worktree);
  if (conflict) return { status: 'failed', obstacle: conflict };
  await keepChanges(space, staged.outside);
  await stage(worktree, staged.outside, 'before');

  const work = await commitIndex(space, head, pathsOf(staged.inside), rules);
  if ('cause' in work) return { status: 'failed', obstacle: work };
  const leftovers = await readStatus(worktree, { ignored: true });
  setIgnoredFilesAside(space, leftovers);
  await space.record({ work, sealed: true, conflict: undefined });
  await restoreWork(space, leftovers);
  return undefined;
}

/**
 * After checks have run. Their rewrites of the task's own files, such as a formatter's, become
 * part of the work if `adopt` is set. Whatever else they wrote goes. Says whether the work changed.
 */
export async function settleAfterChecks(space: Workspace, { adopt }: { adopt: boolean }): Promise<boolean> {
  const [worktree, { base, work }] = [worktreeOf(space), committedWork(space)];
  const status = await readStatus(worktree);
  const own = new Set(work.files);
  const rewritten = status.filter(({ state, path }) => adopt && state === 'changed' && own.has(path));
  if (rewritten.length === 0) {
    await restoreWork(space, status);
    return false;
  }
  await git(worktree, ['read-tree', '--reset', work.commit]);
  const input = rewritten.map(({ path }) => `${path}\0`).join('');
  await git(worktree, ['update-index', '--add', '--remove', '-z', '--stdin'], { input });
  await replaceWork(space, { base, tree: await git(worktree, ['write-tree']) });
  return true;
}

type SortedChanges = Record<'local' | 'protected' | 'outside' | 'inside', Change[]>;

function sortChanges(space: Workspace, changes: Change[], { scope, protect }: CommitRules): SortedChanges {
  const isLocal = localAdditionTest(worktreeOf(space));
  const [isProtected, inScope] = [pathMatcher(protect), pathMatcher(scope ?? ['.'])];
  // The target may have renamed a file of the task to somewhere outside its scope.
  const accepted = new Set(space.progress.work?.files);
  const sorted: SortedChanges = { local: [], protected: [], outside: [], inside: [] };
  for (const change of changes) {
    if (isLocal(change)) sorted.local.push(change);
    else if (isProtected(change.path)) sorted.protected.push(change);
    else sorted[inScope(change.path) || accepted.has(change.path) ? 'inside' : 'outside'].push(change);
  }
  return sorted;
}

async function objectionTo(
  space: Workspace,
  staged: SortedChanges,
  rules: CommitRules,
): Promise<Obstacle | undefined> {
  const worktree = worktreeOf(space);
  if (staged.protected.length > 0) {
    const paths = pathsOf(staged.protected);
    const quoted = paths.slice(0, MAX_QUOTED_PATHS).map((path) => `:(literal)${path}`);
    return {
      cause: 'protected',
      reason: `protected files were changed: ${listPaths(paths)}`,
      hint: 'If the change is wanted, make it yourself or take the files out of `protect`. Then resume.',
      detail: await git(worktree, [...PLAIN_DIFF, '--cached', baseOf(space), '--', ...quoted]),
    };
  }
  const changes = [...staged.inside, ...staged.outside];
  const local = localFilesOf(worktree);
  const dirty = (await dirtySubmodules(worktree)).filter((path) => !local.has(path));
  const nested = [...new Set([...dirty, ...(await unpublishedSubmodules(worktree, changes))])];
  if (nested.length > 0) {
    return {
      cause: 'agent',
      reason: `changes inside a submodule or nested repository cannot land: ${listPaths(nested)}`,
      hint: 'Push them from there, or undo them. Then resume.',
    };
  }
  const stranded = changes.length === 0 ? workLeftBehind(worktree, space.progress.branch) : undefined;
  return stranded ?? rules.judge(pathsOf(changes));
}

async function unresolvedConflict(
  { progress }: Workspace,
  worktree: Checkout,
): Promise<Obstacle | undefined> {
  const { conflict, target } = progress;
  if (!conflict) return undefined;
  // A conflict in a binary or deleted file has no markers, so no change at all is no resolution.
  const isUntouched = (await git(worktree, ['write-tree'])) === conflict.tree;
  const files = conflict.files.filter((path) => isUntouched || hasMarkers(join(worktree.cwd, path)));
  if (files.length === 0) return undefined;
  return {
    cause: 'conflict',
    reason: `the conflict with ${target} is not resolved in ${listPaths(files)}`,
    hint: `Resolve it in ${worktree.cwd}, or leave it to the agent. Then resume.`,
  };
}

function hasMarkers(file: string): boolean {
  const isFile = unlessMissing(() => lstatSync(file).isFile());
  return isFile === true && /^(<{7,}|>{7,}) [0-9a-f]{40}/m.test(readFileSync(file, 'latin1'));
}

/** The agent's commits are folded into one, so that nothing that was left out is in history. */
async function commitIndex(
  space: Workspace,
  head: string,
  files: string[],
  rules: CommitRules,
): Promise<Work | Obstacle> {
  const [worktree, base, earlier] = [worktreeOf(space), baseOf(space), space.progress.work];
  const isAsBefore =
    earlier && head === earlier.commit && (await git(worktree, ['write-tree'])) === earlier.tree;
  if (isAsBefore) return earlier;
  const message = await messageFor(space, head, rules.subject);
  if (head !== base) await git(worktree, ['update-ref', 'HEAD', base]);
  if (files.length === 0) return { ...(await readHead(worktree)), message, files };

  const commit = [
    '-c',
    'maintenance.auto=false',
    'commit',
    '--quiet',
    '--cleanup=whitespace',
    '--allow-empty',
  ];
  const failure = await runSupervisedGit(worktree, [...commit, '--file=-'], space, message);
  if (failure) {
    return {
      cause: 'hook',
      reason: `the commit was refused: git commit ${failure.end}`,
      hint: `Mend the files in ${worktree.cwd}, or the hook. Then resume: the agent does not run again.`,
      detail: failure.output,
    };
  }
  // A hook may have staged more, and the same rules hold for that.
  const { inside, ...barred } = sortChanges(space, await stagedChanges(worktree, base), rules);
  const added = Object.values(barred).flat();
  if (added.length > 0) {
    await stage(worktree, added, 'before');
    await git(worktree, ['-c', 'core.hooksPath=/dev/null', ...commit, '--amend', '--no-edit']);
  }
  return { ...(await readHead(worktree)), files: pathsOf(inside) };
}

async function messageFor(space: Workspace, head: string, subject: string): Promise<string> {
  const base = baseOf(space);
  if (head === base) return subject;
  const args = [
    'rev-list',
    '--reverse',
    '--no-merges',
    '--no-commit-header',
    '--format=%s',
    `${base}..${head}`,
  ];
  const steps = (await git(space.repo, args)).split('\n').filter((step) => step !== '' && step !== subject);
  return [subject, '', ...steps.map((step) => `- ${step}`)].join('\n').trim();
}

async function readHead(worktree: Checkout): Promise<Omit<Work, 'files'>> {
  const shown = await git(worktree, [
    'rev-list',
    '-1',
    '--no-commit-header',
    '--format=%H%n%T%n%B',
    'HEAD',
    '--',
  ]);
  const [commit = '', tree = '', ...message] = shown.split('\n');
  return { commit, tree, message: message.join('\n').trim() };
}
