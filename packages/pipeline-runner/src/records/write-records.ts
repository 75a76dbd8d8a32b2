import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Records } from '@tasuki/repo-integration';
import type { Checkpoint, BlockReason, TaskOutcome, TaskResult } from '@tasuki/run-contracts';
import { endStage, currentObstacle } from '@tasuki/run-state-machine';
import { writeAtomically } from '@tasuki/run-system';
import { commitMessagesOf } from '../commit-messages.ts';
import type { TaskRun } from '../task-run.ts';
import { fillsOwnResult, finalResult } from './documents.ts';
import { evidenceFiles } from './evidence-files.ts';
import { EVIDENCE_FILE, STATE_FILE } from './pipeline-state.ts';
import { readRecord } from './record-file.ts';

// Records follow from the checkpoint, so each can be written again after a kill. The plan and the
// result are in the checkout. Tracked evidence is in the worktree until it lands.

/** Brings the evidence folder up to date. */
export async function writeEvidence(run: TaskRun): Promise<void> {
  const { paths, checkpoint, pipeline } = run;
  if (!paths || fillsOwnResult(run) || recordsHaveLanded(run)) return;
  const top = paths.keeping.tracked ? run.top : pipeline.checkout.cwd;
  if (checkpoint.stages.prepare.status !== 'succeeded' || !existsSync(top)) return;
  for (const [path, text] of Object.entries(evidenceFiles(run, paths, checkpoint))) {
    if (readRecord(join(top, path)) !== text) await writeAtomically(join(top, path), text);
  }
}

/** Writes how an attempt ended into the checkout's result, unless the merge has brought that. */
export async function writeFinalResult(run: TaskRun, result: TaskResult): Promise<void> {
  if (!run.paths || recordsHaveLanded(run) || result.status === 'interrupted' || result.status === 'halted')
    return;
  const limit: BlockReason | undefined =
    result.status === 'deferred'
      ? { cause: 'agent', reason: `rate limit reached: ${result.reason}` }
      : undefined;
  const text = await finalResult(run, result.status === 'blocked' ? currentObstacle(run.checkpoint) : limit);
  if (text !== undefined) await writeAtomically(join(run.pipeline.checkout.cwd, run.paths.result), text);
}

/** What the project's worktree starts with, if records are tracked. */
export function openingRecords(run: TaskRun): Records | undefined {
  const { paths } = run;
  if (!paths?.keeping.tracked) return undefined;
  const files = readFromCheckout(run, [paths.plan, paths.result, ...(run.options.carry ?? [])]);
  return { message: commitMessagesOf(run).start, files };
}

/** What lands on top of the checked work: the records as they stand once it has, and the caller's files. */
export async function closingRecords(run: TaskRun, callers: Records['files']): Promise<Records | undefined> {
  const { paths, home } = run;
  const message = commitMessagesOf(run).records;
  if (!paths?.keeping.tracked)
    return Object.keys(callers).length > 0 ? { message, files: callers } : undefined;
  const untouched = (run.options.carry ?? []).filter((path) => !home?.progress.work?.files.includes(path));
  const result = await finalResult(run);
  const files = {
    ...readFromCheckout(run, [paths.plan, ...untouched]),
    ...(result !== undefined && { [paths.result]: result }),
    ...(!fillsOwnResult(run) && evidenceFiles(run, paths, asLanded(run.checkpoint))),
    ...callers,
  };
  return { message, files };
}

export function refsOf(run: TaskRun): TaskOutcome['refs'] {
  const { paths, checkpoint } = run;
  if (!paths) return undefined;
  const { executor, reporter } = checkpoint.stages;
  return {
    plan: paths.plan,
    ...(checkpoint.documents?.scaffold !== undefined && { result: paths.result }),
    ...(executor.completedAt &&
      !fillsOwnResult(run) && { evidence: paths.cite(`${paths.evidence}/${EVIDENCE_FILE}`) }),
    ...(reporter && { state: paths.cite(`${paths.evidence}/${STATE_FILE}`) }),
  };
}

function recordsHaveLanded({ paths, home }: TaskRun): boolean {
  return paths?.keeping.tracked === true && home?.progress.merge.status === 'merged';
}

function readFromCheckout({ pipeline }: TaskRun, paths: readonly string[]): Record<string, string> {
  const entries = paths.map((path) => [path, readRecord(join(pipeline.checkout.cwd, path))] as const);
  return Object.fromEntries(entries.flatMap(([path, text]) => (text === undefined ? [] : [[path, text]])));
}

function asLanded(checkpoint: Checkpoint): Checkpoint {
  const mergedAt = new Date().toISOString();
  const repositories = checkpoint.repositories.map((progress) =>
    progress.merge.status === 'merged'
      ? progress
      : { ...progress, merge: { status: 'merged' as const, commit: '', mergedAt } },
  );
  return endStage({ ...checkpoint, repositories }, 'integrate', { status: 'succeeded' }, mergedAt);
}
