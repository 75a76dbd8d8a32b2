import { join } from 'node:path';
import type { BlockReason } from '@tasuki/run-contracts';
import { splitFrontMatter } from '@tasuki/run-options/internal';
import { writeAtomically } from '@tasuki/run-system';
import { changedFiles } from '../changes.ts';
import { clipEnd } from '../clip.ts';
import type { TaskRun } from '../task-run.ts';
import { haveSameMetadata, withLifecycle, type Lifecycle } from './frontmatter.ts';
import { readRecord } from './record-file.ts';
import type { RecordPaths } from './record-paths.ts';
import { ENGLISH, renderBody, withoutNotes, withProductMerges, withRefusalNote } from './result-body.ts';

const LONGEST_REASON = 500;

/** Writes the plan and the result's scaffold into the checkout, and remembers that scaffold. */
export async function writeOpeningDocuments(run: TaskRun): Promise<void> {
  const { paths, checkpoint, task, pipeline } = run;
  if (!paths || !checkpoint.documents) return;
  const [plan, result] = [join(pipeline.checkout.cwd, paths.plan), join(pipeline.checkout.cwd, paths.result)];
  if (task.documents?.plan !== undefined) await writeAtomically(plan, task.documents.plan);
  const blank = task.documents?.result;
  if (blank === undefined) return;
  const existing = readRecord(result);
  const scaffold = existing === undefined ? blank : await reopened(existing, paths);
  await writeAtomically(result, scaffold);
  run.update({ documents: { ...checkpoint.documents, scaffold } });
}

/** Whether the executor works alone, and writes the result itself. */
export function fillsOwnResult({ paths, checkpoint, task }: TaskRun): boolean {
  return paths?.keeping.tracked === true && !checkpoint.stages.reporter && !task.command;
}

export async function objectionToResult(run: TaskRun): Promise<BlockReason | undefined> {
  const { paths, checkpoint } = run;
  const scaffold = checkpoint.documents?.scaffold;
  if (!paths || scaffold === undefined || !fillsOwnResult(run)) return undefined;
  const { wording = ENGLISH, frontmatterKey } = paths.keeping;
  const text = readRecord(join(run.top, paths.result));
  const isFilled =
    text !== undefined &&
    !wording.placeholders.some((placeholder) => text.includes(placeholder)) &&
    (await haveSameMetadata(text, scaffold, frontmatterKey));
  if (isFilled) return undefined;
  return {
    cause: 'agent',
    reason:
      'agent exited 0 but result is incomplete or its frontmatter differs from the scaffold (treated as blocked)',
    hint: `Resuming asks the agent to fill in ${paths.result}.`,
  };
}

/** The result of a run that is complete, or that `obstacle` has stopped. `undefined` if it has none. */
export async function finalResult(run: TaskRun, obstacle?: BlockReason): Promise<string | undefined> {
  const { paths, checkpoint, pipeline } = run;
  const scaffold = checkpoint.documents?.scaffold;
  if (!paths || scaffold === undefined) return undefined;
  const { wording = ENGLISH, frontmatterKey } = paths.keeping;
  const body = withProductMerges(withoutNotes(bodyOf(run, paths, scaffold)), checkpoint);
  const lifecycle: Lifecycle = {
    status: obstacle ? 'blocked' : 'complete',
    completed_at: new Date().toISOString(),
    block_reason: obstacle && pipeline.mask(clipEnd(obstacle.reason.replace(/\s+/g, ' '), LONGEST_REASON)),
  };
  const noted = obstacle?.cause === 'protected' ? withRefusalNote(body, obstacle, wording) : body;
  return withLifecycle(scaffold, frontmatterKey, lifecycle, pipeline.mask(noted));
}

function bodyOf(run: TaskRun, paths: RecordPaths, scaffold: string): string {
  const { report, evidence, stages } = run.checkpoint;
  if (fillsOwnResult(run) || report?.mode === 'rendered')
    return splitFrontMatter(readRecord(join(run.top, paths.result)) ?? scaffold).body;
  if (stages.reporter ? !report : !evidence) return splitFrontMatter(scaffold).body;
  return renderBody(run.checkpoint, changedFiles(run), paths.keeping.wording ?? ENGLISH);
}

function reopened(result: string, { keeping }: RecordPaths): Promise<string> {
  const body = withoutNotes(splitFrontMatter(result).body);
  return withLifecycle(result, keeping.frontmatterKey, { status: 'in_progress' }, body);
}
