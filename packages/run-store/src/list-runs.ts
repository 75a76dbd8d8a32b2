import { existsSync } from 'node:fs';
import type { RunStatus, Usage } from '@tasuki/run-contracts';
import { taskStatus, type TaskStatusName } from '@tasuki/run-state-machine';
import { EventReader } from './event-reader.ts';
import { listTaskRuns } from './list-task-runs.ts';
import { RunFold } from './run-fold.ts';
import type { RunView } from './run-view.ts';
import { WorkflowFolder } from './workflow-folder.ts';
import { listWorkflowRuns } from './workflow-summaries.ts';

export interface RunListing {
  runId: string;
  kind: 'workflow' | 'task';
  /** The workflow's name, or the task's id. */
  name: string;
  /** A task's. */
  title?: string;
  /** `interrupted`: it has not ended, and no process has it. */
  status: RunStatus | 'running' | 'interrupted';
  updatedAt: string;
  /** Over all attempts. Absent until a workflow's last attempt has ended: its view has the sum so far. */
  usage?: Usage;
  /** Holds the run's events and logs. */
  folder: string;
  /** The lock that its process holds. */
  lock: string;
  /** The words after `tasuki` that go on with the run, unless it is going or has completed. */
  resume?: string[];
}

/** What a task's status says of its latest run. A task that was put back, or taken by a person, has given that run up. */
export const RUN_STATUS_OF_TASK: Readonly<Record<TaskStatusName, RunListing['status']>> = {
  running: 'running',
  interrupted: 'interrupted',
  paused: 'paused',
  'needs-you': 'failed',
  blocked: 'failed',
  'in-review': 'completed',
  landed: 'completed',
  reverted: 'completed',
  completed: 'completed',
  ready: 'cancelled',
  waiting: 'cancelled',
  claimed: 'cancelled',
  cancelled: 'cancelled',
};

/** Every workflow run and each task's latest run, newest first. It reads no journal and no events. */
export function listRuns(runsDir: string, onDamaged?: (message: string) => void): RunListing[] {
  const workflows = listWorkflowRuns(runsDir, onDamaged).map((run): RunListing => ({
    ...run,
    kind: 'workflow',
    folder: new WorkflowFolder(runsDir, run.runId).path,
    lock: new WorkflowFolder(runsDir, run.runId).lock,
    resume: ['workflow', 'resume', run.runId],
  }));
  // A pruned task keeps its checkpoint, so that it does not run again, and loses its run's folder.
  const tasks = listTaskRuns(runsDir, onDamaged)
    .filter(({ status, folder }) => status === 'running' || existsSync(folder))
    .map(({ runId, taskId, title, facts, updatedAt, usage, folder, lock, resume }): RunListing => ({
      runId,
      kind: 'task',
      name: taskId,
      title,
      status: RUN_STATUS_OF_TASK[taskStatus(facts)],
      updatedAt,
      usage,
      folder,
      lock,
      resume,
    }));
  return [...workflows, ...tasks]
    .map((run) =>
      run.status === 'running' || run.status === 'completed' ? { ...run, resume: undefined } : run,
    )
    .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}

/** The run as it stands now. To follow one, feed a `RunFold` from an `EventReader`. */
export function viewRun({ folder, status }: Pick<RunListing, 'folder' | 'status'>): RunView {
  const fold = new RunFold();
  for (const event of new EventReader(folder).read()) fold.add(event);
  if (status !== 'running') fold.interrupt();
  return fold.view;
}
