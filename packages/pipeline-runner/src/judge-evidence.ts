import { posix } from 'node:path';
import type { Evidence, BlockReason } from '@tasuki/run-contracts';
import { reasonsOf } from './block-reasons.ts';
import { fillsOwnResult } from './records/documents.ts';
import { fromFolder } from './records/record-paths.ts';
import { blocks } from './judge-validation.ts';
import type { TaskRun } from './task-run.ts';

/** What the executor's own account holds against its work. */
export function objectionToEvidence(run: TaskRun, changedPaths: readonly string[]): BlockReason | undefined {
  const { evidence } = run.checkpoint;
  if (!evidence) return undefined;
  // Git names a file from the top, and an agent may name it from its own folder.
  const names = changedPaths.flatMap((path) => [path, fromFolder(run.pipeline.settings, path)]);
  const gap = coverageGap(owedTargets(run), evidence.targetCoverage, names);
  if (gap) return { cause: 'agent', reason: `resumed executor ${gap}` };

  const failed = evidence.validations.filter((validation) => blocks(run, validation));
  if (failed.length === 0) return undefined;
  return {
    cause: 'agent',
    reason: reasonsOf(run.pipeline.settings).failedValidations(failed.map(({ command }) => command)),
    hint: 'Resuming asks the agent to mend it.',
    detail: failed.map(({ command, summary }) => `${command}: ${summary}`).join('\n'),
  };
}

/** The targets that the current executor must account for, since it took over unfinished work. */
export function owedTargets(run: TaskRun): readonly string[] {
  const { checkpoint, pipeline, task, home } = run;
  if (!checkpoint.executorResumed || !pipeline.settings.coverageOnResume || !home || fillsOwnResult(run))
    return [];
  return coverageTargets(task.targets, checkpoint.inherited);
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
