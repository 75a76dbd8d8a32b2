import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listTaskRuns } from '@tasuki/pipeline-runner';
import { exitCodes, TasukiError } from '@tasuki/run-contracts';
import { runsDirOf, suggest } from '@tasuki/run-options';
import {
  describeWorkflowRun,
  listWorkflowRuns,
  TaskFolder,
  taskKey,
  WorkflowFolder,
} from '@tasuki/run-store';
import { askOwnerToStop, describeOwner, waitForRelease } from '@tasuki/run-system';
import { execRunLock, isExecRunId } from '../background/exec-runs.ts';
import { commandLine } from '../render/text.ts';
import type { Session } from '../session.ts';
import { STATUS_OF_TASK } from './list-runs.ts';

interface Stoppable {
  lock: string;
  /** Read afresh, since a run may reach its own end first. */
  status: () => string;
  resume: string[];
}

const PATIENCE_MS = 60_000;

export async function cancelRun(
  session: Session,
  runId: string,
  { json }: { json?: boolean },
): Promise<number> {
  const run = findStoppable(runsDirOf(session.cwd), runId);
  const owner = askOwnerToStop(run.lock);
  if (owner && !(await waitForRelease(run.lock, PATIENCE_MS))) {
    throw new TasukiError('busy', `run ${runId} has not stopped yet, in ${describeOwner(owner)}`, {
      hint: 'The request stands. If that process is suspended, let it go on, or end it.',
    });
  }
  const status = run.status();
  const resume = status === 'completed' ? undefined : commandLine([...session.invocation, ...run.resume]);
  const outcome = owner ? 'has stopped' : 'was not running';
  session.print(
    json
      ? JSON.stringify({ runId, wasRunning: owner !== undefined, status, resume })
      : `Run ${runId} ${outcome} (${status.replaceAll('_', ' ')}).${resume ? ` To go on: ${resume}` : ''}`,
  );
  return exitCodes.completed;
}

/** By a run's id, or by a task's. */
function findStoppable(runsDir: string, id: string): Stoppable {
  const folder = new WorkflowFolder(runsDir, id);
  if (folder.exists()) {
    return {
      lock: folder.lock,
      status: () => describeWorkflowRun(folder).status,
      resume: ['workflow', 'resume', id],
    };
  }
  if (isExecRunId(id) && existsSync(join(runsDir, id))) {
    return { lock: execRunLock(runsDir, id), status: () => 'ended', resume: ['exec', 'resume'] };
  }
  const tasks = listTaskRuns(runsDir);
  const task = tasks.find(({ runId, taskId }) => runId === id || taskId === id);
  if (task) {
    const { taskId } = task;
    return {
      lock: new TaskFolder(runsDir, taskKey(taskId)).lockPath,
      status: () =>
        STATUS_OF_TASK[(listTaskRuns(runsDir).find((run) => run.taskId === taskId) ?? task).status],
      resume: ['exec', 'resume', '--task', taskId],
    };
  }
  const known = [...listWorkflowRuns(runsDir), ...tasks].map(({ runId }) => runId);
  throw new TasukiError('not_found', `unknown run "${id}"`, {
    hint: known.length > 0 ? suggest(id, known) : 'This project has no runs.',
  });
}
