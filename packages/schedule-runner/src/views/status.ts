import type { BlockCause, Checkpoint, TaskAsk, TaskState } from '@tasuki/run-contracts';
import { currentWait, taskStatus, type TaskStatusName } from '@tasuki/run-state-machine';
import { TaskFolder, taskKey, type TaskRunListing } from '@tasuki/run-store';
import { lockOwner, unlessUnreadable, type LockOwner } from '@tasuki/run-system';
import type { Board, TaskNode } from '../board/board.ts';
import {
  blockOf,
  completedHashOf,
  isClaimedByRunner,
  isClaimedInPlace,
  isLimited,
  resumeTimeOf,
  runnerClaimOf,
} from '../board/runner-events.ts';
import { execCommand } from '../exec-command.ts';
import { reasonOf } from '../run/choose-task.ts';

export interface TaskStatus {
  id: string;
  title: string;
  /** What its events say. */
  state: TaskState;
  /** The word to show. It also knows of runners, limits and branches. */
  status: TaskStatusName;
  /** Why it is in that state, or what to know about it. */
  reason?: string;
  /** Of a block by the runner. */
  cause?: BlockCause;
  /** For a task that is `needs-you`. */
  asks?: TaskAsk;
  commit?: string;
  branch?: string;
  /** It is done, but its prompt or paths were changed afterwards. */
  changed?: boolean;
  /** An ISO time, for a task that a limit deferred. */
  resumeAt?: string;
}

/** Of the board's tasks. It reads the checkpoints only of those that a runner has left unfinished. */
export function listStatuses(board: Board): TaskStatus[] {
  const met = board.met();
  return board.tasks.map((node) => statusOf(board, node, met));
}

export function statusOf(board: Board, node: TaskNode, met: ReadonlySet<string> = board.met()): TaskStatus {
  const { id, title } = node;
  const [state, record] = [board.stateOf(id), board.recordOf(id)];
  const unmet = node.needs.filter((need) => !met.has(need));
  const runner = state === 'doing' ? runnerOf(board, id) : undefined;
  const checkpoint =
    state === 'doing' && !runner ? unlessUnreadable(() => folderOf(board, id).readCheckpoint()) : undefined;
  const status = taskStatus({
    checkpoint,
    events: {
      state,
      isClaimedByRunner: isClaimedByRunner(record),
      isLimited: isLimited(record),
      isAsking: blockOf(record).asks !== undefined,
      isInPlace: record.state === 'done' && isClaimedInPlace(record),
    },
    hasRunner: runner !== undefined,
    isOnBranch: isOnBranch(board, id),
    hasUnmetNeeds: unmet.length > 0,
  });
  return { id, title, state, status, ...detailsOf(board, node, status, { unmet, runner, checkpoint }) };
}

/** Of a task that the board does not list: a workflow's, a job's, or a register item's, which a person may have closed. */
export function statusOfUnlisted(board: Board, run: TaskRunListing, isClosed = false): TaskStatusName {
  return taskStatus({ ...run.facts, isOnBranch: isOnBranch(board, run.taskId), isClosed });
}

function isOnBranch(board: Board, id: string): boolean {
  return board.landingOf(id)?.branch !== undefined;
}

/** A run in place holds only the pipeline's lock. */
function runnerOf(board: Board, id: string): LockOwner | undefined {
  return lockOwner(board.runnerLockOf(id)) ?? lockOwner(folderOf(board, id).lockPath);
}

function folderOf({ project }: Board, id: string): TaskFolder {
  return new TaskFolder(project.runsDir, taskKey(id));
}

function detailsOf(
  board: Board,
  node: TaskNode,
  status: TaskStatusName,
  { unmet, runner, checkpoint }: { unmet: string[]; runner?: LockOwner; checkpoint?: Checkpoint },
): Partial<TaskStatus> {
  const fault = board.faultOf(node.id);
  if (fault) return { reason: reasonOf(fault) };
  const record = board.recordOf(node.id);
  switch (status) {
    case 'ready':
    case 'completed':
      return {};
    case 'waiting':
      return { reason: `waits for ${unmet.join(', ')}` };
    case 'running':
      return { reason: `running in process ${runner?.pid}` };
    case 'claimed':
      return { reason: `claimed by ${record.last?.by}` };
    case 'interrupted':
      return {
        reason: runnerClaimOf(record)
          ? `interrupted; ${execCommand('resume', ...board.project.choiceFlags)} goes on with it`
          : 'interrupted in your checkout; the same command goes on with it',
      };
    case 'paused':
    case 'needs-you':
    case 'blocked':
    case 'cancelled': {
      const time = resumeTimeOf(record);
      return {
        reason: (checkpoint && currentWait(checkpoint)?.reason) ?? record.lastMove?.msg,
        ...blockOf(record),
        resumeAt: time === undefined ? undefined : new Date(time).toISOString(),
      };
    }
    case 'in-review':
    case 'landed':
      return detailsOfDone(board, node);
  }
}

function detailsOfDone(board: Board, { id, task }: TaskNode): Partial<TaskStatus> {
  const record = board.recordOf(id);
  const landed = board.landingOf(id);
  const commit = landed?.commit ?? record.lastMove?.refs?.commit;
  const changed = (landed?.hash ?? completedHashOf(record) ?? task.hash) !== task.hash;
  const project = board.project.id === undefined ? [] : ['--project', board.project.id];
  const notes = [
    changed && `changed since it landed; ${execCommand('reopen', '--task', id, ...project)} runs it again`,
    landed?.branch && `waits for review on branch ${landed.branch}`,
    !landed && commit && `landed as ${commit.slice(0, 7)}, which is not in this branch’s history`,
  ].filter(Boolean);
  return {
    commit,
    branch: landed?.branch,
    changed: changed || undefined,
    reason: notes.join('; ') || undefined,
  };
}
