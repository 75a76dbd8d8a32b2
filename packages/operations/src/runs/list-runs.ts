import { viewRun } from '@tasuki/run-store';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { PLACE_KEYS, type Place } from '../project/options.ts';
import { listBackgroundRuns } from './background-runs.ts';
import { listCurrentRuns, type CurrentRun } from './current-runs.ts';
import { runsDirAt } from './runs-dir.ts';

export interface ListRunsOptions extends Place {
  /** Only the runs of this kind. */
  kind?: RunSummary['kind'];
  /** Hears of each run that is left out, since its record cannot be read. */
  onDamaged?: (message: string) => void;
}

export interface RunSummary extends Omit<CurrentRun, 'kind' | 'folder' | 'lock'> {
  /** `exec`: a run of tasks in the background. Each of its tasks is listed too. */
  kind: CurrentRun['kind'] | 'exec';
}

/** Every workflow run, each task's latest run, and the background runs that are going, newest first. */
export async function listRuns(options: ListRunsOptions = {}): Promise<RunSummary[]> {
  refuseUnknownOptions('listRuns', options, { ...PLACE_KEYS, kind: true, onDamaged: true });
  const stored = await listCurrentRuns(options, options);
  const inBackground = listBackgroundRuns(runsDirAt(options)).map((run): RunSummary => ({
    ...run,
    kind: 'exec',
    name: 'exec run',
    status: 'running',
  }));
  return [...stored.map(summaryOf), ...inBackground]
    .filter(({ kind }) => kind === (options.kind ?? kind))
    .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}

function summaryOf(run: CurrentRun): RunSummary {
  const { folder: _folder, lock: _lock, ...summary } = run;
  // Only the events know what a run has spent since its last orderly end.
  const isUnsettled = run.status === 'running' || run.status === 'interrupted';
  return { ...summary, usage: isUnsettled ? viewRun(run).usage : run.usage };
}
