import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { listFolder, lockOwner } from '@tasuki/run-system';

// An `exec run` has no id of its own, as each of its tasks is a run. In the background it gets
// one, and holds a lock of that name by which it is listed and stopped.

const EXEC_RUN_ID = /^exec_[0-9a-f-]{12}$/;

export function newExecRunId(): string {
  return `exec_${randomUUID().slice(0, 12)}`;
}

export function isExecRunId(name: string): boolean {
  return EXEC_RUN_ID.test(name);
}

export function execRunLock(runsDir: string, runId: string): string {
  return join(locksIn(runsDir), runId);
}

/** Those that are going. */
export function listExecRuns(runsDir: string): { runId: string; updatedAt: string }[] {
  return listFolder(locksIn(runsDir))
    .filter(isExecRunId)
    .flatMap((runId) => {
      const owner = lockOwner(execRunLock(runsDir, runId));
      return owner ? { runId, updatedAt: owner.acquired_at_utc } : [];
    });
}

function locksIn(runsDir: string): string {
  return join(runsDir, 'locks', 'background');
}
