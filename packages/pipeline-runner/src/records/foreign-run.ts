import { cpSync, existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { adoptTaskWorktree } from '@tasuki/repo-integration';
import {
  targetCoverageSchema,
  validationSchema,
  type Checkpoint,
  type Evidence,
  type RepositoryProgress,
  type StageRecord,
} from '@tasuki/run-contracts';
import { parseJsonAs, refuseNewer, unlessMissing } from '@tasuki/run-system';
import * as z from 'zod';
import type { PipelineContext, TaskRun } from '../task-run.ts';
import { asMerged, findForeignMerge } from './foreign-landing.ts';
import {
  EVIDENCE_FILE,
  pipelineStateSchema,
  STATE_FILE,
  type PipelineState,
  type StageState,
} from './pipeline-state.ts';
import { readRecord } from './record-file.ts';
import { recordPathsOf } from './record-paths.ts';
import { openingRecords } from './write-records.ts';

const evidenceFileSchema = z.object({
  schema_version: z.literal(1),
  task_id: z.string(),
  run_id: z.string(),
  stage: z.object({ role: z.literal('executor'), status: z.string(), attempts: z.int().min(1) }),
  changes: z.array(z.object({ path: z.string(), status: z.string() })).catch([]),
  validations: z.array(validationSchema.extend({ source: z.string().optional() })).catch([]),
  target_coverage: z.array(targetCoverageSchema).catch([]),
  final_message: z.string().catch(''),
  block_reason: z.string().optional(),
});
type EvidenceFile = z.infer<typeof evidenceFileSchema>;

/** The run that SpecDojo left in the place of `blank`, a new checkpoint, if it left one. */
export function readForeignRun(pipeline: PipelineContext, blank: Checkpoint): Checkpoint | undefined {
  const worktree = blank.repositories.at(-1)?.worktree;
  const paths = recordPathsOf(pipeline, { ...blank, documents: { stem: blank.task.id } });
  if (!worktree || !paths?.keeping.tracked) return undefined;
  const runs = dirname(paths.evidence);
  const state = newestState(join(worktree, runs), blank.task.id);
  const result = join(dirname(paths.result), basename(state?.artifacts?.result_ref ?? paths.result));
  const run: Checkpoint = {
    ...blank,
    ...(state && progressOf(blank, state, readEvidence(join(worktree, runs, state.run_id), state))),
    takenOver: true,
    documents: { stem: basename(result, '-result.md'), scaffold: readRecord(join(worktree, result)) },
  };
  const merge = findForeignMerge(pipeline, blank, result);
  if (merge)
    return asMerged({ ...run, runId: state?.run_id ?? `merged-${merge.commit.slice(0, 12)}` }, merge);
  // Any other run that the checkout holds too landed earlier, and only came along into this worktree.
  return state && !existsSync(join(pipeline.checkout.cwd, runs, state.run_id)) ? run : undefined;
}

/** Makes the other runner's worktrees ours, and keeps its logs, which would go with them. */
export async function takeOver(run: TaskRun): Promise<void> {
  const { paths, home, checkpoint } = run;
  if (!checkpoint.takenOver || !paths || home?.progress.base) return;
  const evidence = join(run.top, paths.evidence);
  unlessMissing(() => cpSync(dirname(evidence), run.file('taken-over'), { recursive: true }));
  unlessMissing(() => cpSync(join(evidence, 'executor.log'), run.file('executor.log')));
  for (const space of run.spaces)
    await adoptTaskWorktree(space, space === home ? openingRecords(run) : undefined);
}

function newestState(runs: string, taskId: string): PipelineState | undefined {
  const order = (state: PipelineState): string => `${state.updated_at} ${state.run_id}`;
  return (unlessMissing(() => readdirSync(runs)) ?? [])
    .flatMap(
      (runId) => readIfSound('pipeline state', pipelineStateSchema, join(runs, runId, STATE_FILE)) ?? [],
    )
    .filter((state) => state.task_id === taskId)
    .toSorted((a, b) => order(a).localeCompare(order(b)))
    .at(-1);
}

function readEvidence(folder: string, state: PipelineState): EvidenceFile | undefined {
  const file = readIfSound('evidence', evidenceFileSchema, join(folder, EVIDENCE_FILE));
  return file?.task_id === state.task_id && file.run_id === state.run_id ? file : undefined;
}

/** SpecDojo passes over a damaged record, and so must whoever takes its place. */
function readIfSound<T>(name: string, schema: z.ZodType<T>, file: string): T | undefined {
  const text = readRecord(file) ?? '';
  refuseNewer({ name, version: 1, versionKey: 'schema_version' }, text, { file });
  return parseJsonAs(schema, text);
}

/** Its checks name no tree, so they run again before anything lands. */
function progressOf(
  blank: Checkpoint,
  state: PipelineState,
  account: EvidenceFile | undefined,
): Partial<Checkpoint> {
  const { stages } = state;
  const isReported = stages.reporter.status === 'succeeded';
  const succeeded: StageRecord = { status: 'succeeded', attempts: 1 };
  const reason = account?.block_reason;
  return {
    runId: state.run_id,
    updatedAt: state.updated_at,
    repositories: blank.repositories.map((progress) => withMerge(progress, state)),
    stages: {
      ...blank.stages,
      prepare: succeeded,
      executor: recordOf(stages.executor),
      ...(isReported && { parent_validation: succeeded }),
      reporter: recordOf(stages.reporter),
    },
    evidence: account?.stage.status === 'succeeded' ? accountOf(account) : undefined,
    changes: account && { files: account.changes, summary: '' },
    briefing: reason ? [{ cause: 'agent', reason }] : [],
    report: isReported ? { mode: 'rendered' } : undefined,
  };
}

function recordOf({ status, attempts, actor, started_at, completed_at }: StageState): StageRecord {
  return {
    status,
    attempts,
    actor: actor ?? undefined,
    startedAt: started_at ?? undefined,
    completedAt: completed_at ?? undefined,
  };
}

function accountOf({ final_message, validations, target_coverage }: EvidenceFile): Evidence {
  return {
    finalMessage: final_message,
    validations: validations.flatMap(({ source, ...validation }) => (source === 'runner' ? [] : validation)),
    targetCoverage: target_coverage,
  };
}

function withMerge(progress: RepositoryProgress, { stages, updated_at }: PipelineState): RepositoryProgress {
  const { status, commit, merged_at } = stages.integrate?.repos?.[progress.name] ?? {};
  if (status !== 'merged' || !commit) return progress;
  return { ...progress, merge: { status, commit, mergedAt: merged_at ?? updated_at } };
}
