import { endOrphans } from '@tasuki/pipeline-runner/supervisor';
import { listRuns, type RunListing } from '@tasuki/run-store';
import { askOwnerToStop, refuseUnknownOptions, stopOwner } from '@tasuki/run-system';
import { PLACE_KEYS, type Place } from '../project/options.ts';
import { projectFor } from '../project/project-for.ts';
import { backgroundRunLock, hasBackgroundRun } from './background-runs.ts';
import { findRun } from './find-run.ts';
import { runsDirAt } from './runs-dir.ts';

export interface CancelOptions extends Place {
  /** Whether to wait until the run has stopped, and to reject if it does not. Default: true. */
  wait?: boolean;
}

export interface CancelReport extends Pick<RunListing, 'runId' | 'resume'> {
  wasRunning: boolean;
  /** `ended`: a background run of tasks, each of which has a status of its own. */
  status: RunListing['status'] | 'ended';
}

interface Stoppable {
  lock: string;
  /** Read afresh, since a run may reach its own end first. */
  readStatus: () => Pick<CancelReport, 'status' | 'resume'>;
}

/** Stops a run, in whichever process has it. `id` is a run's or a task's. Finished work is kept for a resume. */
export async function cancelRun(id: string, options: CancelOptions = {}): Promise<CancelReport> {
  refuseUnknownOptions('cancelRun', options, { ...PLACE_KEYS, wait: true });
  const { lock, readStatus } = findStoppable(runsDirAt(options), id);
  const wasRunning =
    options.wait === false ? askOwnerToStop(lock) !== undefined : await stopOwner(lock, `run ${id}`);
  // A run can be stopped while the config is broken.
  const { cwd, env } = options;
  await endOrphans(await projectFor({ cwd, env }).catch(() => ({ runsDir: runsDirAt(options) })));
  const { status, resume } = readStatus();
  return { runId: id, wasRunning, status, resume };
}

function findStoppable(runsDir: string, id: string): Stoppable {
  if (hasBackgroundRun(runsDir, id))
    return { lock: backgroundRunLock(runsDir, id), readStatus: () => ({ status: 'ended' }) };
  const readStatus = (): RunListing => findRun(listRuns(runsDir), id);
  return { lock: readStatus().lock, readStatus };
}
