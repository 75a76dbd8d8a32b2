import * as z from 'zod';
import { evidenceSchema, reportSchema, reviewReportSchema } from './evidence.ts';
import { blockCauseSchema } from './tasks.ts';
import { usageSchema } from './usage.ts';
import { placementSchema, launchRecordSchema } from './placement.ts';

const count = z.number().int().nonnegative();

/** Why a stage could not finish. */
export const blockReasonSchema = z.object({
  cause: blockCauseSchema,
  reason: z.string(),
  hint: z.string().optional(),
  /** What an agent or a person needs to mend it: a check's output, or a refused diff. */
  detail: z.string().optional(),
  exitCode: z.number().optional(),
  /** The one of several repositories that could not be merged. */
  repository: z.string().optional(),
});
export type BlockReason = z.infer<typeof blockReasonSchema>;

export const stageRecordSchema = z.object({
  status: z.enum(['pending', 'running', 'succeeded', 'failed', 'rate_limited', 'blocked']),
  /** An agent's stage adds its launches when it ends. Any other adds one when it starts. */
  attempts: count,
  actor: z.string().optional(),
  startedAt: z.string().optional(),
  completedAt: z.string().optional(),
  obstacle: blockReasonSchema.optional(),
});
export type StageRecord = z.infer<typeof stageRecordSchema>;

/** How far a task has come in one repository. */
export const repositoryProgressSchema = z.object({
  name: z.string(),
  /** The branch that the task started from, and lands on. */
  target: z.string(),
  branch: z.string(),
  worktree: z.string(),
  /** The commit that the work sits on. */
  base: z.string().optional(),
  /** With tracked records, `base` is a commit of those `files`, on the commit `onto` of the target. */
  start: z.object({ onto: z.string(), message: z.string(), files: z.array(z.string()) }).optional(),
  /** The base on which set-up last ran. */
  setUpOn: z.string().optional(),
  /** One commit on `base`, or `base` itself when nothing changed. */
  work: z
    .object({ commit: z.string(), tree: z.string(), message: z.string(), files: z.array(z.string()) })
    .optional(),
  /** While true, anything in the worktree that differs from `work` was left by the runner. */
  sealed: z.boolean(),
  /** A conflict that was put into the worktree to be resolved, and the tree that holds it. */
  conflict: z.object({ files: z.array(z.string()), tree: z.string() }).optional(),
  kept: z.object({ ref: z.string(), files: z.array(z.string()) }).optional(),
  merge: z.discriminatedUnion('status', [
    z.object({ status: z.enum(['pending', 'publishing']) }),
    z.object({ status: z.literal('merged'), commit: z.string(), mergedAt: z.string() }),
  ]),
});
export type RepositoryProgress = z.infer<typeof repositoryProgressSchema>;

export const checkResultSchema = z.object({
  id: z.string(),
  command: z.string(),
  repo: z.string().optional(),
  /** The tree that the check ran on, or with several repositories their trees. Empty in place. */
  tree: z.string(),
  passed: z.boolean(),
  summary: z.string(),
  logPath: z.string(),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

/** All that is needed to go on with a task in another process. */
export const checkpointSchema = z.object({
  version: z.literal(1),
  runId: z.string().regex(/^[\w-]+$/),
  task: z.object({
    id: z.string(),
    title: z.string(),
    hash: z.string(),
    resume: z.array(z.string()).optional(),
  }),
  createdAt: z.string(),
  updatedAt: z.string(),
  land: z.enum(['merge', 'branch']),
  reportFailedChecks: z.boolean(),
  repairs: z.object({ used: count, allowed: count }),
  stages: z.object({
    prepare: stageRecordSchema,
    executor: stageRecordSchema,
    parent_validation: stageRecordSchema,
    /** Absent when the runner writes the result. */
    reporter: stageRecordSchema.optional(),
    integrate: stageRecordSchema,
    cleanup: stageRecordSchema,
  }),
  /** In the order in which they are merged, so the project's own is last. A run in place has none. */
  repositories: z.array(repositoryProgressSchema),
  /** Set when another runner began the run, and made its worktrees. */
  takenOver: z.literal(true).optional(),
  /** Of a run whose agents and checks are on workers. A `bare` worktree has had no copies and no set-up. */
  remote: z
    .object({
      /** Absent once the run has come home. Its ticket stays, so that no launch's number is used twice. */
      placement: placementSchema.optional(),
      bare: z.boolean(),
      ticket: launchRecordSchema.extend({ call: z.string() }).optional(),
    })
    .optional(),
  /** Of a run in the user's checkout: HEAD and the files as they were found, and as a pause `left` them. */
  inPlace: z.object({ head: z.string(), tree: z.string(), left: z.string().optional() }).optional(),
  /** What the executor has changed, with git's status codes. Kept in place, and for tasks with documents. */
  changes: z
    .object({ files: z.array(z.object({ path: z.string(), status: z.string() })), summary: z.string() })
    .optional(),
  /** The changed files that the first resumed executor found. */
  inherited: z.array(z.string()).optional(),
  /** `scaffold` is the result as it was before any agent ran. */
  documents: z
    .object({ stem: z.string(), runName: z.string().optional(), scaffold: z.string().optional() })
    .optional(),
  /** Whether the latest executor took over from one that had not finished. */
  executorResumed: z.boolean(),
  /** What the executor is told about earlier tries. */
  briefing: z.array(blockReasonSchema),
  /** Present once the latest executor has ended well. */
  evidence: evidenceSchema.optional(),
  /** Names of git settings that changed while an agent ran, until the user has been told. */
  changedGitSettings: z.array(z.string()),
  checks: z.array(checkResultSchema),
  /** `rendered`: another runner has already written the report into the result. */
  report: z.union([reportSchema, reviewReportSchema, z.object({ mode: z.literal('rendered') })]).optional(),
  /** Over all attempts. */
  usage: usageSchema,
});
export type Checkpoint = z.infer<typeof checkpointSchema>;
