import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  EVIDENCE_FILE,
  pipelineStateSchema,
  readRecord,
  recordPathsOf,
  STATE_FILE,
  type PipelineState,
  type StageState,
} from '@tasuki/pipeline-runner';
import {
  targetCoverageSchema,
  validationSchema,
  type Checkpoint,
  type Evidence,
  type RepositoryProgress,
  type StageRecord,
  type TaskSettings,
} from '@tasuki/run-contracts';
import { withRepositories, withWorktrees, worktreesOf } from '@tasuki/run-state-machine';
import { parseJsonAs, refuseNewer, unlessMissing } from '@tasuki/run-system';
import * as z from 'zod';
import { asMerged, findForeignMerge } from './foreign-landing.ts';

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
export function findForeignRun(
  blank: Checkpoint,
  site: { checkout: string; env: NodeJS.ProcessEnv; settings: TaskSettings },
): Checkpoint | undefined {
  const worktree = worktreesOf(blank)?.project.worktree;
  const paths = recordPathsOf(site, { ...blank, documents: { stem: blank.task.id } });
  if (!worktree || !paths) return undefined;
  const runs = dirname(paths.evidence);
  const state = newestState(join(worktree, runs), blank.task.id);
  const result = join(dirname(paths.result), basename(state?.artifacts?.result_ref ?? paths.result));
  const adopted = withWorktrees(blank, () => ({ takenOver: true }));
  const run: Checkpoint = {
    ...(state
      ? withProgress(adopted, state, readEvidence(join(worktree, runs, state.run_id), state))
      : adopted),
    documents: { stem: basename(result, '-result.md'), scaffold: readRecord(join(worktree, result)) },
  };
  const merge = findForeignMerge({ cwd: site.checkout, env: site.env }, blank, result);
  if (merge)
    return asMerged({ ...run, runId: state?.run_id ?? `merged-${merge.commit.slice(0, 12)}` }, merge);
  // Any other run that the checkout holds too landed earlier, and only came along into this worktree.
  return state && !existsSync(join(site.checkout, runs, state.run_id)) ? run : undefined;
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
function withProgress(
  blank: Checkpoint,
  state: PipelineState,
  account: EvidenceFile | undefined,
): Checkpoint {
  const { stages } = state;
  const isReported = stages.reporter.status === 'succeeded';
  const succeeded: StageRecord = { status: 'succeeded', attempts: 1 };
  const reason = account?.block_reason;
  return {
    ...withRepositories(blank, ({ name }) => mergeOf(name, state)),
    runId: state.run_id,
    updatedAt: state.updated_at,
    stages: {
      ...blank.stages,
      prepare: succeeded,
      executor: recordOf(stages.executor),
      ...(isReported && { parent_validation: succeeded }),
      reporter: recordOf(stages.reporter),
    },
    evidence: account?.stage.status === 'succeeded' ? accountOf(account) : undefined,
    changes: account && { files: account.changes, summary: '' },
    feedback: reason ? [{ from: 'agent', text: reason }] : [],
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

function mergeOf(name: string, { stages, updated_at }: PipelineState): Partial<RepositoryProgress> {
  const { status, commit, merged_at } = stages.integrate?.repos?.[name] ?? {};
  return status === 'merged' && commit
    ? { merge: { status, commit, mergedAt: merged_at ?? updated_at } }
    : {};
}
