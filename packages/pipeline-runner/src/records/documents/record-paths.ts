import { join, relative } from 'node:path';
import type { Checkpoint, RecordKeeping, StepContext } from '@tasuki/run-contracts';
import { followLinks } from '@tasuki/run-system';
import { fromFolder } from '../../workspaces/names.ts';

/** Where a run's records are, relative to the top of the checkout and of its worktree alike. */
export interface RecordPaths {
  keeping: RecordKeeping;
  plan: string;
  result: string;
  /** The folder of this run's evidence, state and logs. */
  evidence: string;
  /** A path as records cite it. */
  cite(path: string): string;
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
  { checkout, settings }: Pick<StepContext, 'checkout' | 'settings'>,
  run: Pick<Checkpoint, 'documents' | 'runId'> & { task: { id: string } },
): RecordPaths | undefined {
  const [{ records: keeping }, { documents, task }] = [settings, run];
  if (!keeping || !documents) return undefined;
  const top = relative(checkout, followLinks(keeping.executionDir));
  const runs = join(top, 'exec/evidence', slugOf(task.id));
  return {
    keeping,
    plan: join(top, 'exec/plans', `${documents.stem}-plan.md`),
    result: join(top, 'exec/results', `${documents.stem}-result.md`),
    evidence: join(runs, runNameOf(run)),
    cite: (path) => fromFolder(settings, path),
    isEvidence: (path) => path.startsWith(`${runs}/`),
    isRecord: (path) => RECORD_FOLDERS.some((folder) => path.startsWith(`${join(top, folder)}/`)),
  };
}

export function runNameOf({ documents, runId }: Pick<Checkpoint, 'documents' | 'runId'>): string {
  return documents?.runName ?? runId;
}

export function slugOf(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, '-')
    .replace(/[^\w.-]|^\./g, '_')
    .slice(0, 80);
}
