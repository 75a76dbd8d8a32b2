import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  listFolder,
  lockOwner,
  makeRunsDir,
  moveRunData,
  refuseUnknownOptions,
  tryLock,
} from '@tasuki/run-system';
import { PLACE_KEYS, type Place } from '../project/options.ts';
import { runsDirAt } from './runs-dir.ts';

// A run of tasks has no id of its own, as each of its tasks is a run. In the background it gets
// one, and holds a lock of that name by which it is listed and stopped.

const BACKGROUND_RUN_ID = /^exec_[0-9a-f-]{12}$/;

/** Gives `run` an id that `listRuns` shows, and a signal that `cancelRun` aborts from any process. */
export async function asBackgroundRun<T>(
  run: (runId: string, signal: AbortSignal) => Promise<T>,
  options: Place & { signal?: AbortSignal } = {},
): Promise<T> {
  refuseUnknownOptions('asBackgroundRun', options, { ...PLACE_KEYS, signal: true });
  const { cwd = process.cwd() } = options;
  await moveRunData(cwd);
  const [runsDir, runId] = [runsDirAt(options), `exec_${randomUUID().slice(0, 12)}`];
  makeRunsDir({ checkout: cwd, runsDir });
  const { lock } = await tryLock(backgroundRunLock(runsDir, runId), { actor: 'exec-run' });
  if (!lock) throw new Error(`The new id ${runId} is taken`);
  try {
    return await run(runId, lock.heedStopRequests(options.signal));
  } finally {
    lock.release();
  }
}

export function isBackgroundRunId(name: string): boolean {
  return BACKGROUND_RUN_ID.test(name);
}

/** One that is going, or that has left its log. */
export function hasBackgroundRun(runsDir: string, id: string): boolean {
  return isBackgroundRunId(id) && [join(runsDir, id), backgroundRunLock(runsDir, id)].some(existsSync);
}

export function backgroundRunLock(runsDir: string, runId: string): string {
  return join(locksIn(runsDir), runId);
}

/** Those that are going. */
export function listBackgroundRuns(runsDir: string): { runId: string; updatedAt: string }[] {
  return listFolder(locksIn(runsDir))
    .filter(isBackgroundRunId)
    .flatMap((runId) => {
      const owner = lockOwner(backgroundRunLock(runsDir, runId));
      return owner ? { runId, updatedAt: owner.acquired_at_utc } : [];
    });
}

function locksIn(runsDir: string): string {
  return join(runsDir, 'locks', 'background');
}
