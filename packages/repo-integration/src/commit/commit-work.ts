import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { blockIf, feedbackOf, PASS, rejectIf, type BlockReason, type Verdict } from '@tasuki/run-contracts';
import { refuseUnknownOptions, unlessMissing } from '@tasuki/run-system';
import type { Checkout } from '../git/checkout.ts';
import { commitIndex } from './commit-index.ts';
import { gatherCommits, workLeftBehind } from './gather-commits.ts';
import { git } from '../git/git.ts';
import { keepChanges, localAdditionTest, nestedWork, setUntrackedFilesAside } from './keep.ts';
import { listPaths, pathMatcher, type PathMatcher } from './path-matcher.ts';
import { refuseProtected } from './protection.ts';
import { readStatus } from '../git/status.ts';
import { ADD_ALL, pathsOf, stage, stagedChanges, type FileChange } from '../git/trees.ts';
import { setUpTimeOf } from '../worktree/set-up.ts';
import { baseOf, checkoutOf, restoreWork, type TaskWorktree } from '../worktree/task-worktree.ts';

export interface CommitRules {
  message: string;
  /** What may land, as patterns or a test. Other changes go to the kept ref. Default: everything. */
  scope?: readonly string[] | PathMatcher;
  /** Patterns of files whose change blocks the commit. */
  protect?: readonly string[];
  /** The words for the refusal of protected files. */
  protectionReason?(paths: readonly string[]): string;
  /** When the task began, as an ISO time. Older commits on another branch are not its work. Default: when it was set up. */
  since?: string;
  /** The caller's own say on the changed paths, before anything is committed. */
  judge?(paths: Record<'inside' | 'outside', string[]>): Promise<Verdict>;
}

/**
 * Turns the worktree's whole difference from its base, committed or not, into one commit, and
 * takes the worktree over for the runner. After a fault every file is still there.
 */
export async function commitWork(taskWorktree: TaskWorktree, rules: CommitRules): Promise<Verdict> {
  refuseUnknownOptions('commitWork', rules, {
    message: true,
    scope: true,
    protect: true,
    protectionReason: true,
    since: true,
    judge: true,
  });
  if (taskWorktree.progress.ownedByRunner) return PASS;
  const worktree = checkoutOf(taskWorktree);
  const since = rules.since ? Date.parse(rules.since) : (setUpTimeOf(worktree) ?? Date.now());
  const head = await gatherCommits(taskWorktree, worktree, since);
  if (typeof head !== 'string') return rejectIf(head);

  await git(worktree, ADD_ALL);
  const staged = sortChanges(taskWorktree, await stagedChanges(worktree, baseOf(taskWorktree)), rules);
  await stage(worktree, staged.local, 'before');
  const objection = await objectionTo(taskWorktree, staged, rules);
  if (objection) return rejectIf(objection);
  const verdict = await rules.judge?.({ inside: pathsOf(staged.inside), outside: pathsOf(staged.outside) });
  if (verdict && verdict.kind !== 'pass') return verdict;
  const conflict = await unresolvedConflict(taskWorktree, worktree);
  if (conflict) return { kind: 'revise', feedback: feedbackOf(conflict) };
  await keepChanges(taskWorktree, staged.outside);
  await stage(worktree, staged.outside, 'before');

  const work = await commitIndex(taskWorktree, {
    head,
    message: rules.message,
    isEmpty: staged.inside.length === 0,
    barred: (changes) => {
      const sorted = sortChanges(taskWorktree, changes, rules);
      return [...sorted.local, ...sorted.protected, ...sorted.outside];
    },
  });
  if ('cause' in work) return blockIf(work);
  const leftovers = await readStatus(worktree, { ignored: true });
  setUntrackedFilesAside(taskWorktree, leftovers);
  await taskWorktree.record({ work, ownedByRunner: true, conflict: undefined });
  await restoreWork(taskWorktree, leftovers);
  return PASS;
}

type SortedChanges = Record<'local' | 'protected' | 'outside' | 'inside', FileChange[]>;

function sortChanges(
  taskWorktree: TaskWorktree,
  changes: FileChange[],
  { scope = ['.'], protect = [] }: CommitRules,
): SortedChanges {
  const [inScope, isProtected] = [
    typeof scope === 'function' ? scope : pathMatcher(scope),
    pathMatcher(protect),
  ];
  const isLocal = localAdditionTest(taskWorktree);
  // The target may have renamed a file of the task to somewhere outside its scope.
  const accepted = new Set(taskWorktree.progress.work?.files);
  const sorted: SortedChanges = { local: [], protected: [], outside: [], inside: [] };
  for (const change of changes) {
    if (isLocal(change)) sorted.local.push(change);
    else if (isProtected(change.path)) sorted.protected.push(change);
    else sorted[inScope(change.path) || accepted.has(change.path) ? 'inside' : 'outside'].push(change);
  }
  return sorted;
}

async function objectionTo(
  taskWorktree: TaskWorktree,
  staged: SortedChanges,
  rules: CommitRules,
): Promise<BlockReason | undefined> {
  const worktree = checkoutOf(taskWorktree);
  if (staged.protected.length > 0) {
    const paths = pathsOf(staged.protected);
    const reason = rules.protectionReason?.(paths) ?? `protected files were changed: ${listPaths(paths)}`;
    return refuseProtected(worktree, ['--cached', baseOf(taskWorktree)], paths, reason);
  }
  const changes = [...staged.inside, ...staged.outside];
  const nested = await nestedWork(worktree, changes);
  if (nested.length > 0) {
    return {
      cause: 'agent',
      reason: `changes inside a submodule or nested repository cannot land: ${listPaths(nested)}`,
      hint: 'Push them from there, or undo them. Then resume.',
    };
  }
  return changes.length === 0 ? workLeftBehind(worktree, taskWorktree.progress.branch) : undefined;
}

async function unresolvedConflict(
  { progress }: TaskWorktree,
  worktree: Checkout,
): Promise<BlockReason | undefined> {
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
