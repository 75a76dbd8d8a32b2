import { pruneRuns, type PrunedRun, type PruneReport } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import { counted, oneLine, shortPath } from '../../render/text.ts';
import type { Session } from '../../session.ts';

export interface PruneFlags {
  olderThan?: number;
  dryRun?: boolean;
  json?: boolean;
}

export async function prune(
  { cwd, env, print, tell }: Session,
  ids: readonly string[],
  { olderThan, dryRun, json }: PruneFlags,
): Promise<number> {
  const isNamed = ids.length > 0;
  const report = await pruneRuns({
    cwd,
    env,
    ids: isNamed ? ids : undefined,
    olderThanDays: olderThan,
    dryRun,
    showPath: shortPath,
    onDamaged: (message) => tell(`skipped: ${message}`),
  });
  print(json ? JSON.stringify(report) : describePruning(report));
  return isNamed && report.kept.length > 0 ? exitCodes.failed : exitCodes.completed;
}

function describePruning({ dryRun, removed, kept, files }: PruneReport): string {
  const nameOf = ({ kind, name, runId }: PrunedRun): string =>
    kind === 'task' ? `task ${name}` : `${runId} (${oneLine(name)})`;
  const verb = dryRun ? 'Would remove' : 'Removed';
  return [
    ...[...removed.map(nameOf), ...files.map(shortPath)].map((what) => `${verb} ${what}`),
    ...kept.map((run) => `Kept ${nameOf(run)}: ${oneLine(run.reason)}`),
    `${verb} ${counted(removed.length, 'run')}, and ${dryRun ? 'keep' : 'kept'} ${kept.length}.`,
  ].join('\n');
}
