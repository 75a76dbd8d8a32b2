import { statSync } from 'node:fs';
import {
  describeProblem,
  runStatusSchema,
  toProblem,
  usageSchema,
  type RunStatus,
  type Usage,
} from '@tasuki/run-contracts';
import { listFolder, lockOwner, readStored, writeAtomically, type StoredFormat } from '@tasuki/run-system';
import * as z from 'zod';
import { WorkflowFolder } from './workflow-folder.ts';

// A summary repeats a little of the journal, so that a list of runs need not read every journal.

const summarySchema = z.object({
  version: z.literal(1),
  name: z.string(),
  updatedAt: z.string(),
  /** Absent from an attempt's start to its end. */
  ended: z.object({ status: runStatusSchema, usage: usageSchema }).optional(),
});
type Summary = z.infer<typeof summarySchema>;

const FORMAT: StoredFormat<Summary> = {
  name: 'run’s summary',
  version: 1,
  schema: summarySchema,
  remedy: 'Resume the run, which writes it again.',
};

export interface WorkflowRunListing {
  runId: string;
  name: string;
  status: RunStatus | 'running' | 'interrupted';
  updatedAt: string;
  /** Over all attempts. Absent until the last attempt has ended. */
  usage?: Usage;
}

export function writeSummary(folder: WorkflowFolder, name: string, ended?: Summary['ended']): Promise<void> {
  const summary: Summary = { version: 1, name, updatedAt: new Date().toISOString(), ended };
  return writeAtomically(folder.summary, `${JSON.stringify(summary, null, 2)}\n`);
}

/** Newest first. */
export function listWorkflowRuns(
  runsDir: string,
  onDamaged?: (message: string) => void,
): WorkflowRunListing[] {
  return listFolder(runsDir)
    .map((name) => new WorkflowFolder(runsDir, name))
    .filter((folder) => folder.exists())
    .map((folder) => describeWorkflowRun(folder, onDamaged))
    .toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}

/** A summary that cannot be read is passed to `onDamaged`, and the run shows as interrupted. */
export function describeWorkflowRun(
  folder: WorkflowFolder,
  onDamaged?: (message: string) => void,
): WorkflowRunListing {
  // The lock is read first: a run that ends in between must not pass for an interrupted one.
  const running = lockOwner(folder.lock) !== undefined;
  let summary: Summary | undefined;
  try {
    summary = readStored(FORMAT, folder.summary);
  } catch (error) {
    onDamaged?.(describeProblem(toProblem(error)));
  }
  return {
    runId: folder.runId,
    name: summary?.name ?? '',
    status: running ? 'running' : (summary?.ended?.status ?? 'interrupted'),
    updatedAt: summary?.updatedAt ?? statSync(folder.journal).mtime.toISOString(),
    usage: summary?.ended?.usage,
  };
}
