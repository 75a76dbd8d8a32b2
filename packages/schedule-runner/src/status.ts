import type { TaskState } from '@tasuki/run-contracts';
import { lockOwner } from '@tasuki/run-system';
import type { Board, TaskNode } from './board.ts';
import { execCommand } from './exec-command.ts';
import { reasonOf } from './launch.ts';
import { completedHashOf, resumeTimeOf, runnerClaimOf } from './runner-events.ts';

export interface TaskStatus {
  id: string;
  title: string;
  state: TaskState;
  /** Why it is in that state, or what to know about it. */
  reason?: string;
  commit?: string;
  branch?: string;
  /** It is done, but its prompt or paths were changed afterwards. */
  changed?: boolean;
  /** An ISO time, for a task that a limit deferred. */
  resumeAt?: string;
}

export function listStatuses(board: Board): TaskStatus[] {
  const met = board.met();
  return board.tasks.map((node) => {
    const state = board.stateOf(node.id);
    return { id: node.id, title: node.title, state, ...detailsOf(board, node, state, met) };
  });
}

function detailsOf(board: Board, node: TaskNode, state: TaskState, met: Set<string>): Partial<TaskStatus> {
  const fault = board.faultOf(node.id);
  if (fault) return { reason: reasonOf(fault) };
  const record = board.recordOf(node.id);
  switch (state) {
    case 'todo': {
      const unmet = node.needs.filter((need) => !met.has(need));
      return unmet.length > 0 ? { reason: `waits for ${unmet.join(', ')}` } : {};
    }
    case 'doing': {
      const runner = lockOwner(board.runnerLockOf(node.id));
      if (runner) return { reason: `running in process ${runner.pid}` };
      return {
        reason: runnerClaimOf(record)
          ? `interrupted; ${execCommand('resume', ...board.project.choiceFlags)} goes on with it`
          : `claimed by ${record.last?.by}`,
      };
    }
    case 'blocked': {
      const time = resumeTimeOf(record);
      return {
        reason: record.lastMove?.msg,
        resumeAt: time === undefined ? undefined : new Date(time).toISOString(),
      };
    }
    case 'cancelled':
      return { reason: record.lastMove?.msg };
    case 'done':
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
