import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { exitCodes } from '@tasuki/run-contracts';
import { runsDirOf } from '@tasuki/run-options/internal';
import { listRuns, type RunListing } from '@tasuki/run-store';
import { endRecordedProcesses, tryLock, unlessMissing } from '@tasuki/run-system';
import { counted, oneLine, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';
import { findRun } from './find-run.ts';
import { listSpentFiles } from './spent-files.ts';
import { UnlandedWork } from './unlanded-work.ts';

export interface PruneFlags {
  olderThan?: number;
  dryRun?: boolean;
  json?: boolean;
}

type RunName = Pick<RunListing, 'runId' | 'kind' | 'name'>;

interface PruneReport {
  dryRun: boolean;
  removed: RunName[];
  kept: (RunName & { reason: string })[];
  /** Removed too, though they belong to no run. */
  files: string[];
}

const DAY_MS = 24 * 60 * 60 * 1000;

/** Removes run data alone. It never touches a worktree, a branch or a ref. */
export async function pruneRuns(
  session: Session,
  ids: readonly string[],
  { olderThan, dryRun = false, json }: PruneFlags,
): Promise<number> {
  const runsDir = runsDirOf(session.cwd);
  const all = listRuns(runsDir, (message) => session.tell(`skipped: ${message}`));
  const isNamed = ids.length > 0;
  const cutoff = olderThan === undefined ? Infinity : Date.now() - olderThan * DAY_MS;
  const rules = { isNamed, cutoff, work: new UnlandedWork(runsDir, session) };
  const files = isNamed ? [] : listSpentFiles(runsDir, cutoff);
  const report: PruneReport = { dryRun, removed: [], kept: [], files };

  for (const run of new Set(isNamed ? ids.map((id) => findRun(all, id)) : all)) {
    const { runId, kind, name } = run;
    const reason = (await reasonToKeep(run, rules)) ?? (dryRun ? undefined : await discard(runsDir, run));
    if (reason === undefined) report.removed.push({ runId, kind, name });
    else report.kept.push({ runId, kind, name, reason });
  }
  for (const path of dryRun ? [] : [trashIn(runsDir), ...files])
    await rm(path, { recursive: true, force: true });

  session.print(json ? JSON.stringify(report) : describePruning(report));
  return isNamed && report.kept.length > 0 ? exitCodes.failed : exitCodes.completed;
}

async function reasonToKeep(
  run: RunListing,
  { isNamed, cutoff, work }: { isNamed: boolean; cutoff: number; work: UnlandedWork },
): Promise<string | undefined> {
  if (run.status === 'running') return 'it is running';
  if (Date.parse(run.updatedAt) > cutoff) return 'it is too recent';
  const isWanted = run.status !== 'completed' && !isNamed;
  return (await work.of(run)) ?? (isWanted ? 'it can be resumed; name it to remove it' : undefined);
}

/** Gives the reason if the run has to stay after all. */
async function discard(runsDir: string, run: RunListing): Promise<string | undefined> {
  const { lock } = await tryLock(run.lock, { actor: 'runs prune' });
  if (!lock) return 'it is running';
  try {
    // The agents of a killed run may still be at work.
    await endRecordedProcesses(join(run.kind === 'task' ? dirname(run.folder) : run.folder, 'processes'));
    // One rename, so that a kill never leaves half a run. A task's checkpoint lies beside it, and stays.
    mkdirSync(trashIn(runsDir), { recursive: true });
    unlessMissing(() => renameSync(run.folder, join(trashIn(runsDir), randomUUID())));
    return undefined;
  } finally {
    lock.release();
  }
}

function trashIn(runsDir: string): string {
  return join(runsDir, 'pruned');
}

function describePruning({ dryRun, removed, kept, files }: PruneReport): string {
  const nameOf = ({ kind, name, runId }: RunName): string =>
    kind === 'task' ? `task ${name}` : `${runId} (${oneLine(name)})`;
  const verb = dryRun ? 'Would remove' : 'Removed';
  return [
    ...[...removed.map(nameOf), ...files.map(shortPath)].map((what) => `${verb} ${what}`),
    ...kept.map((run) => `Kept ${nameOf(run)}: ${oneLine(run.reason)}`),
    `${verb} ${counted(removed.length, 'run')}, and ${dryRun ? 'keep' : 'kept'} ${kept.length}.`,
  ].join('\n');
}
