import { join, relative } from 'node:path';
import type { Checkpoint, PipelineSettings, RecordKeeping } from '@tasuki/run-contracts';
import { followLinks } from '@tasuki/run-system/internal';

/** Where a run's records are, relative to the top of the checkout and of its worktree alike. */
export interface RecordPaths {
  keeping: RecordKeeping;
  plan: string;
  result: string;
  /** The folder of this run's evidence, state and logs. */
  evidence: string;
  /** Tells the evidence of any run of this task. */
  isEvidence(path: string): boolean;
  /** Tells the records of any task, and the views that are generated from them. */
  isRecord(path: string): boolean;
}

const RECORD_FOLDERS = [
  'exec/plans',
  'exec/results',
  'exec/events',
  'exec/evidence',
  'exec/.locks',
  'generated',
];

/** `undefined` for a run that has no documents. */
export function recordPathsOf(
  { checkout, settings: { records: keeping } }: { checkout: { cwd: string }; settings: PipelineSettings },
  { documents, task, runId }: Pick<Checkpoint, 'documents' | 'runId'> & { task: { id: string } },
): RecordPaths | undefined {
  if (!keeping || !documents) return undefined;
  const top = relative(checkout.cwd, followLinks(keeping.executionDir));
  const runs = join(top, 'exec/evidence', slugOf(task.id));
  return {
    keeping,
    plan: join(top, 'exec/plans', `${documents.stem}-plan.md`),
    result: join(top, 'exec/results', `${documents.stem}-result.md`),
    evidence: join(runs, runId),
    isEvidence: (path) => path.startsWith(`${runs}/`),
    isRecord: (path) => RECORD_FOLDERS.some((folder) => path.startsWith(`${join(top, folder)}/`)),
  };
}

export function slugOf(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, '-')
    .replace(/[^\w.-]|^\./g, '_')
    .slice(0, 80);
}
