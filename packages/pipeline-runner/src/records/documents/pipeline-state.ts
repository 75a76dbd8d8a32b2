import {
  blockReasonOf,
  stageRecordSchema,
  type Checkpoint,
  type RepositoryProgress,
  type StageRecord,
  type Task,
} from '@tasuki/run-contracts';
import { repositoriesOf } from '@tasuki/run-state-machine';
import * as z from 'zod';
import { PROJECT } from '../../workspaces/names.ts';
import { runNameOf, type RecordPaths } from './record-paths.ts';

export const STATE_FILE = 'pipeline-state.json';
export const EVIDENCE_FILE = 'evidence.json';

const stageSchema = z.object({
  status: stageRecordSchema.shape.status,
  actor: z.string().nullable(),
  attempts: z.int().min(0),
  started_at: z.string().nullable(),
  completed_at: z.string().nullable(),
  artifact_ref: z.string().nullable(),
});
export type StageState = z.infer<typeof stageSchema>;

const repositorySchema = z.object({
  status: z.enum(['pending', 'merged', 'unchanged', 'failed']),
  commit: z.string().nullable(),
  merged_at: z.string().nullable(),
  error: z.string().optional(),
});

/** The record of a run that has an executor and a reporter, for other programs to read. */
export const pipelineStateSchema = z.object({
  schema_version: z.literal(1),
  task_id: z.string(),
  run_id: z.string().regex(/^[\w-]+$/),
  updated_at: z.string(),
  stages: z.object({
    executor: stageSchema,
    reporter: stageSchema,
    integrate: stageSchema.extend({ repos: z.record(z.string(), repositorySchema).optional() }).optional(),
  }),
  artifacts: z.object({ plan_ref: z.string(), result_ref: z.string() }).optional(),
});
export type PipelineState = z.infer<typeof pipelineStateSchema>;

export function projectState(
  checkpoint: Checkpoint,
  reporter: StageRecord,
  paths: RecordPaths,
  { executors, reporters }: Task,
): PipelineState {
  const [{ stages, task, documents }, repositories] = [checkpoint, repositoriesOf(checkpoint)];
  // The format has no stage for the checks, so they fail the reporter's.
  const status = stages.parent_validation.status === 'failed' ? 'failed' : reporter.status;
  const repos = Object.fromEntries(
    repositories.map((progress) => [progress.name, repositoryState(progress, stages.integrate)]),
  );
  return {
    schema_version: 1,
    task_id: task.id,
    run_id: runNameOf(checkpoint),
    updated_at: checkpoint.updatedAt,
    stages: {
      executor: stageState(
        { ...stages.executor, actor: stages.executor.actor ?? executors[0]?.name },
        paths.cite(`${paths.evidence}/${EVIDENCE_FILE}`),
      ),
      reporter: stageState(
        { ...reporter, status, actor: reporter.actor ?? reporters[0]?.name },
        paths.cite(paths.result),
      ),
      ...(repositories.length > 0 &&
        stages.integrate.attempts > 0 && {
          integrate: { ...stageState(stages.integrate, null), ...(repositories.length > 1 && { repos }) },
        }),
    },
    // Other paths follow from the task's id.
    ...(documents?.stem !== task.id && {
      artifacts: { plan_ref: paths.cite(paths.plan), result_ref: paths.cite(paths.result) },
    }),
  };
}

function stageState(
  { status, actor, attempts, startedAt, completedAt }: StageRecord,
  artifact: string | null,
): StageState {
  return {
    status,
    actor: actor ?? null,
    attempts,
    started_at: startedAt ?? null,
    completed_at: completedAt ?? null,
    artifact_ref: completedAt ? artifact : null,
  };
}

function repositoryState(
  { name, merge, work }: RepositoryProgress,
  { verdict }: StageRecord,
): z.infer<typeof repositorySchema> {
  const problem = blockReasonOf(verdict);
  const unmerged = { commit: null, merged_at: null };
  if (merge.status !== 'merged')
    return problem?.repository === name
      ? { status: 'failed', ...unmerged, error: problem.reason }
      : { status: 'pending', ...unmerged };
  // The project's merge holds this very record, so it cannot be named in it.
  if (name === PROJECT) return { status: 'merged', commit: null, merged_at: merge.mergedAt };
  if (work?.files.length === 0) return { status: 'unchanged', ...unmerged };
  return { status: 'merged', commit: merge.commit, merged_at: merge.mergedAt };
}
