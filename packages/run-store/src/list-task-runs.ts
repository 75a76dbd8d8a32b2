import {
  describeProblem,
  isTasukiError,
  type Checkpoint,
  type Placement,
  type Stage,
  type Usage,
} from '@tasuki/run-contracts';
import { nextStage, currentObstacle } from '@tasuki/run-state-machine';
import { lockOwner } from '@tasuki/run-system';
import { TaskFolder } from './task-folder.ts';

export interface TaskRunListing {
  runId: string;
  taskId: string;
  title: string;
  hash: string;
  /** The stage that is running, or that a resume would start at. */
  stage: Stage;
  /** A task that has landed but is not cleaned up is `interrupted` at `cleanup`. */
  status: 'running' | 'done' | 'blocked' | 'deferred' | 'interrupted';
  reason?: string;
  createdAt: string;
  updatedAt: string;
  /** Over all attempts. */
  usage: Usage;
  /** Holds the run's logs and its result. */
  folder: string;
  lock: string;
  /** The words after `tasuki` that take it up again. A run in the user's checkout may have none. */
  resume?: string[];
  /** Set once a call of it has gone to workers. */
  placement?: Placement;
}

/** The latest run of each task, newest first. A damaged checkpoint is passed to `onDamaged`. */
export function listTaskRuns(
  runsDir: string,
  onDamaged: (message: string) => void = () => {},
): TaskRunListing[] {
  return TaskFolder.list(runsDir)
    .flatMap((folder) => {
      try {
        const checkpoint = folder.readCheckpoint();
        return checkpoint ? listingOf(folder, checkpoint) : [];
      } catch (error) {
        if (!isTasukiError(error)) throw error;
        onDamaged(describeProblem(error));
        return [];
      }
    })
    .toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt));
}

function listingOf(folder: TaskFolder, checkpoint: Checkpoint): TaskRunListing {
  const { runId, task, createdAt, updatedAt, usage } = checkpoint;
  const stage = nextStage(checkpoint);
  return {
    runId,
    taskId: task.id,
    title: task.title,
    hash: task.hash,
    stage,
    status: statusOf(folder, checkpoint, stage),
    reason: currentObstacle(checkpoint)?.reason,
    createdAt,
    updatedAt,
    usage,
    folder: folder.fileOf(runId, '.'),
    lock: folder.lockPath,
    placement: checkpoint.remote?.ticket && checkpoint.remote.placement,
    resume: task.resume ?? (checkpoint.inPlace ? undefined : ['exec', 'resume', '--task', task.id]),
  };
}

function statusOf(folder: TaskFolder, checkpoint: Checkpoint, stage: Stage): TaskRunListing['status'] {
  if (stage === 'done') return 'done';
  if (lockOwner(folder.lockPath)) return 'running';
  if (stage !== 'cleanup' && currentObstacle(checkpoint)) return 'blocked';
  return checkpoint.stages[stage]?.status === 'rate_limited' ? 'deferred' : 'interrupted';
}
