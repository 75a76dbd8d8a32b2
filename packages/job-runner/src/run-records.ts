import { hash } from 'node:crypto';
import { join } from 'node:path';
import type { Project } from '@tasuki/run-options';
import {
  listFolder,
  readStored,
  unlessUnreadable,
  writeAtomically,
  type StoredFormat,
} from '@tasuki/run-system';
import * as z from 'zod';

// Loose objects, so that what a later SpecDojo has added to a record survives a new attempt.

const stateSchema = z.enum(['running', 'succeeded', 'partial', 'failed', 'noop']);
const checkpointSchema = z.record(z.string(), z.coerce.string());

const attemptSchema = z.looseObject({
  attempt: z.int(),
  started_at: z.string(),
  status: stateSchema,
  completed_at: z.string().optional(),
  result_ref: z.string().optional(),
  evidence_ref: z.string().optional(),
  exit_code: z.int().nullable().optional(),
  reason: z.string().optional(),
});

const jobRunSchema = z.looseObject({
  version: z.literal(1),
  run_id: z.string(),
  job_id: z.string(),
  idempotency_key: z.string(),
  project_id: z.string(),
  trigger: z.enum(['manual', 'routine', 'ci']),
  scheduled_at: z.string(),
  created_at: z.string(),
  updated_at: z.string(),
  state: stateSchema,
  inputs: z.record(z.string(), z.unknown()),
  task: z.record(z.string(), z.unknown()),
  checkpoint_before: checkpointSchema,
  checkpoint_after: checkpointSchema.optional(),
  plan_ref: z.string(),
  result_ref: z.string(),
  attempts: z.array(attemptSchema),
});

/** A job with one idempotency key, over all its attempts. */
export type JobRun = z.infer<typeof jobRunSchema>;

const FORMAT: StoredFormat<JobRun> = {
  name: 'record of a job run',
  version: 1,
  schema: jobRunSchema,
  remedy: 'Mend the file, or delete it to run the job again.',
};

interface JobState {
  checkpoint: Record<string, string>;
  last_run_id: string;
  updated_at: string;
}

export function runIdOf(jobId: string, idempotencyKey: string): string {
  return `${prefixOf(jobId)}${hash('sha256', idempotencyKey).slice(0, 12)}`;
}

/** The records of one job. They are the only source of its checkpoint. */
export class RunRecords {
  readonly #jobId: string;
  readonly #folder: string;

  constructor({ records }: Project, jobId: string) {
    this.#jobId = jobId;
    this.#folder = join(records.executionDir, 'jobs');
  }

  /** Throws `damaged_record`: to pass over one could repeat finished work. */
  read(): JobRun[] {
    const isOwn = (name: string): boolean =>
      name.replace(/[0-9a-f]{12}\.json$/, '') === prefixOf(this.#jobId);
    return this.#files(isOwn).flatMap((file) => readStored(FORMAT, file) ?? []);
  }

  /** As the latest run that advanced it left it. */
  checkpoint(): Record<string, string> {
    return statesOf(this.read())[this.#jobId]?.checkpoint ?? {};
  }

  async write(run: JobRun): Promise<void> {
    // The record goes last: once it says that the run is over, nothing comes back to mend the view.
    if (run.checkpoint_after) await this.#writeStatesWith(run);
    await writeJson(join(this.#folder, 'runs', `${run.run_id}.json`), run);
  }

  async #writeStatesWith(run: JobRun): Promise<void> {
    const others = this.#files((name) => name.endsWith('.json') && name !== `${run.run_id}.json`).flatMap(
      (file) => unlessUnreadable(() => readStored(FORMAT, file)) ?? [],
    );
    const jobs = statesOf([...others, run]);
    await writeJson(join(this.#folder, 'generated', 'job-state.json'), { version: 1, jobs });
  }

  #files(isWanted: (name: string) => boolean): string[] {
    const folder = join(this.#folder, 'runs');
    return listFolder(folder)
      .filter(isWanted)
      .map((name) => join(folder, name));
  }
}

function prefixOf(jobId: string): string {
  return `JBR-${jobId.replace(/^job-/, '')}-`;
}

function statesOf(runs: readonly JobRun[]): Record<string, JobState> {
  const states: Record<string, JobState> = {};
  const oldestFirst = runs.toSorted((a, b) => Date.parse(a.updated_at) - Date.parse(b.updated_at));
  for (const { job_id, run_id, updated_at, checkpoint_after } of oldestFirst) {
    if (checkpoint_after) states[job_id] = { checkpoint: checkpoint_after, last_run_id: run_id, updated_at };
  }
  return states;
}

function writeJson(file: string, value: object): Promise<void> {
  return writeAtomically(file, `${JSON.stringify(value, null, 2)}\n`);
}
