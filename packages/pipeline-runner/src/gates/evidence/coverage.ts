import { posix } from 'node:path';
import type { Evidence, GateContext } from '@tasuki/run-contracts';

/** The targets that the current executor must account for, since it took over unfinished work. */
export function owedTargets(context: GateContext): readonly string[] {
  const { settings, records, task } = context;
  const { executorResumed, workspace, inherited } = context.checkpoint();
  const owes =
    executorResumed && settings.coverageOnResume && workspace.kind === 'worktrees' && !records.writtenByAgent;
  return owes ? coverageTargets(task.targets, inherited) : [];
}

/** A task that declares no targets owes the files that its first executor changed. */
export function coverageTargets(
  declared: readonly string[] = [],
  inherited: readonly string[] = [],
): readonly string[] {
  return declared.length > 0 ? declared : inherited;
}

/** Completes a sentence about the executor. */
export function coverageGap(
  targets: readonly string[],
  coverage: Evidence['targetCoverage'],
  changedPaths: readonly string[],
): string | undefined {
  if (targets.length === 0) return undefined;
  const named = coverage.map(({ target }) => target);
  const repeated = new Set(named.filter((target, n) => named.indexOf(target) !== n));
  if (repeated.size > 0) return `target coverage has duplicate entries: ${[...repeated].join(', ')}`;
  const missing = targets.filter((target) => !named.includes(target));
  if (missing.length > 0) return `did not account for every plan target: ${missing.join(', ')}`;
  return coverage
    .filter(({ target }) => targets.includes(target))
    .map((entry) => faultOfEntry(entry, changedPaths))
    .find((fault) => fault !== undefined);
}

function faultOfEntry(
  { target, status, path, reason }: Evidence['targetCoverage'][number],
  changedPaths: readonly string[],
): string | undefined {
  if (status === 'unchanged')
    return reason ? undefined : `reported an unchanged target without a reason: ${target}`;
  if (!path || posix.isAbsolute(path) || path.split('/').includes('..')) {
    return `reported a changed target without a valid repository-relative path: ${target}`;
  }
  return changedPaths.includes(posix.normalize(path))
    ? undefined
    : `target path is absent from the cumulative worktree diff: ${target} (${path})`;
}
