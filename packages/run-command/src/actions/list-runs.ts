import { listTaskRuns } from '@tasuki/pipeline-runner';
import { exitCodes } from '@tasuki/run-contracts';
import { runsDirOf } from '@tasuki/run-options';
import { listWorkflowRuns } from '@tasuki/run-store';
import { listExecRuns } from '../background/exec-runs.ts';
import { describeCost, localTime } from '../render/amounts.ts';
import { table } from '../render/text.ts';
import type { Session } from '../session.ts';

export const STATUS_OF_TASK = {
  running: 'running',
  interrupted: 'interrupted',
  done: 'completed',
  blocked: 'failed',
  deferred: 'paused',
} as const;

export function listRuns(session: Session, { json }: { json?: boolean }): number {
  const runsDir = runsDirOf(session.cwd);
  const workflows = listWorkflowRuns(runsDir).map((run) => ({ ...run, kind: 'workflow' }));
  const tasks = listTaskRuns(runsDir, (message) => session.tell(`skipped: ${message}`)).map(
    ({ runId, taskId, status, updatedAt, usage }) => ({
      runId,
      kind: 'task',
      name: taskId,
      status: STATUS_OF_TASK[status],
      updatedAt,
      usage,
    }),
  );
  const execs = listExecRuns(runsDir).map((run) => ({
    ...run,
    kind: 'exec',
    name: 'exec run',
    status: 'running',
    usage: undefined,
  }));
  const runs = [...workflows, ...tasks, ...execs].sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
  const rows = runs.map(({ runId, kind, name, status, updatedAt, usage }) => [
    runId,
    kind,
    name,
    status,
    localTime(updatedAt),
    usage ? describeCost(usage) : '',
  ]);

  if (json) session.print(JSON.stringify({ runs }));
  else if (runs.length === 0) session.tell('No runs yet.');
  else session.print(table([['RUN', 'KIND', 'NAME', 'STATUS', 'UPDATED', 'COST'], ...rows]));
  return exitCodes.completed;
}
