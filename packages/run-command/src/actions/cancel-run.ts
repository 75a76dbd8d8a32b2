import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { exitCodes } from '@tasuki/run-contracts';
import { runsDirOf } from '@tasuki/run-options/internal';
import { listRuns, type RunListing } from '@tasuki/run-store';
import { stopOwner } from '@tasuki/run-system';
import { execRunLock, isExecRunId } from '../background/exec-runs.ts';
import { commandLine } from '../render/text.ts';
import type { Session } from '../session.ts';
import { findRun } from './find-run.ts';

interface Stoppable {
  lock: string;
  /** Read afresh, since a run may reach its own end first. */
  standing: () => { status: string; resume?: string[] };
}

export async function cancelRun(
  session: Session,
  runId: string,
  { json }: { json?: boolean },
): Promise<number> {
  const run = findStoppable(runsDirOf(session.cwd), runId);
  const wasRunning = await stopOwner(run.lock, `run ${runId}`);
  const { status, resume: words } = run.standing();
  const resume = words && commandLine([...session.invocation, ...words]);
  const outcome = wasRunning ? 'has stopped' : 'was not running';
  session.print(
    json
      ? JSON.stringify({ runId, wasRunning, status, resume })
      : `Run ${runId} ${outcome} (${status.replaceAll('_', ' ')}).${resume ? ` To go on: ${resume}` : ''}`,
  );
  return exitCodes.completed;
}

function findStoppable(runsDir: string, id: string): Stoppable {
  // Each of its tasks is a run, with a command of its own to go on.
  if (isExecRunId(id) && existsSync(join(runsDir, id))) {
    return {
      lock: execRunLock(runsDir, id),
      standing: () => ({ status: 'ended' }),
    };
  }
  const standing = (): RunListing => findRun(listRuns(runsDir), id);
  return { lock: standing().lock, standing };
}
