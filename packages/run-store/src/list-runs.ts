import type { RunStatus, Usage } from '@tasuki/run-contracts';
import { EventReader } from './event-reader.ts';
import { listTaskRuns, type TaskRunListing } from './list-task-runs.ts';
import { RunFold } from './run-fold.ts';
import type { RunView } from './run-view.ts';
import { WorkflowFolder } from './workflow-folder.ts';
import { listWorkflowRuns } from './workflow-summaries.ts';

export interface RunListing {
  runId: string;
  kind: 'workflow' | 'task';
  /** The workflow's name, or the task's id. */
  name: string;
  /** `interrupted`: it has not ended, and no process has it. */
  status: RunStatus | 'running' | 'interrupted';
  updatedAt: string;
  /** Over all attempts. Absent until a workflow's last attempt has ended: its view has the sum so far. */
  usage?: Usage;
  /** Holds the run's events and logs. */
  folder: string;
}

const STATUS_OF_TASK: Record<TaskRunListing['status'], RunListing['status']> = {
  running: 'running',
  interrupted: 'interrupted',
  done: 'completed',
  blocked: 'failed',
  deferred: 'paused',
};

/** Every workflow run and each task's latest run, newest first. It reads no journal and no events. */
export function listRuns(runsDir: string, onDamaged?: (message: string) => void): RunListing[] {
  const workflows = listWorkflowRuns(runsDir).map((run): RunListing => ({
    ...run,
    kind: 'workflow',
    folder: new WorkflowFolder(runsDir, run.runId).path,
  }));
  const tasks = listTaskRuns(runsDir, onDamaged).map(
    ({ runId, taskId, status, updatedAt, usage, folder }): RunListing => ({
      runId,
      kind: 'task',
      name: taskId,
      status: STATUS_OF_TASK[status],
      updatedAt,
      usage,
      folder,
    }),
  );
  return [...workflows, ...tasks].sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}

/** The run as it stands now. To follow one, feed a `RunFold` from an `EventReader`. */
export function viewRun({ folder, status }: RunListing): RunView {
  const fold = new RunFold();
  for (const event of new EventReader(folder).read()) fold.add(event);
  if (status !== 'running') fold.interrupt();
  return fold.view;
}
