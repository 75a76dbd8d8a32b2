import type { Project } from '@tasuki/run-options';
import { listTaskRuns, type TaskRunListing } from '@tasuki/run-store';
import { lockOwner, shellWord } from '@tasuki/run-system';
import { Board, listStatuses, type TaskStatus } from '@tasuki/schedule-runner';
import { selectTasks } from '@tasuki/schedule-runner/internal';
import type { TaskRow } from './protocol.ts';

export interface Tasks {
  board: Board;
  /** The graph's nodes, then the tasks that workflows, register items and jobs have run. */
  rows: TaskRow[];
}

type Standing = Pick<TaskRow, 'state' | 'reason'>;

/** Durations may be fractions, whose sums are not exact. */
const TOLERANCE = 1e-9;

export async function readTasks(project: Project): Promise<Tasks> {
  const board = await Board.open(project);
  const runs = new Map(
    listTaskRuns(project.runsDir)
      .toReversed()
      .map((run) => [run.taskId, run]),
  );
  const statuses = new Map(listStatuses(board).map((status) => [status.id, status]));
  const abandoned = new Set(selectTasks(board, { kind: 'resume' }).map(({ id }) => id));
  const met = board.met();

  const inGraph = Array.from(board.graph.nodes.values(), ({ id, title, needs }): TaskRow => {
    const node = { id, title, needs, criticalNeeds: needs.filter((need) => isCritical(board, need, id)) };
    const status = statuses.get(id);
    if (!status) return { ...node, isMilestone: true, state: met.has(id) ? 'done' : 'todo', actions: [] };
    const standing = standingOf(board, status, runs.get(id), abandoned.has(id));
    return { ...node, ...standing, actions: actionsFor(id, standing) };
  });
  const others = [...runs.values()].filter(({ taskId }) => !statuses.has(taskId));
  return { board, rows: [...inGraph, ...others.map((run) => rowOfOther(board, run))] };
}

function standingOf(
  board: Board,
  status: TaskStatus,
  run: TaskRunListing | undefined,
  isAbandoned: boolean,
): Standing {
  const { id, state, branch, resumeAt } = status;
  // The rest quotes a check's output, which the page shows in its place.
  const reason = status.reason?.split('\n', 1)[0];
  if (state === 'done' && branch) return { state: 'review', reason };
  if (state === 'blocked' && (resumeAt || run?.status === 'deferred')) return { state: 'deferred', reason };
  if (state !== 'doing') return { state, reason };
  if (lockOwner(board.runnerLockOf(id))) return { state: 'running', reason: describeStage(run) };
  return isAbandoned ? { state: 'interrupted', reason: describeStage(run) } : { state, reason };
}

/** Only whatever started such a task knows its prompt, so only that can resume it. */
function rowOfOther(board: Board, run: TaskRunListing): TaskRow {
  const { taskId: id, title, status, resume } = run;
  const wayOn =
    resume &&
    status !== 'running' &&
    status !== 'done' &&
    `"tasuki ${resume.map(shellWord).join(' ')}" goes on with it`;
  const reason = [run.reason ?? describeStage(run), wayOn].filter(Boolean).join('; ') || undefined;
  const branch = status === 'done' ? board.landingOf(id)?.branch : undefined;
  const standing: Standing = branch
    ? { state: 'review', reason: `waits for review on branch ${branch}` }
    : { state: status, reason };
  const actions = actionsFor(id, standing).filter(({ type }) => type !== 'resume');
  return { id, title, needs: [], criticalNeeds: [], ...standing, actions };
}

function describeStage(run: TaskRunListing | undefined): string | undefined {
  return run && run.stage !== 'done' ? `stage: ${run.stage}` : undefined;
}

function actionsFor(id: string, { state }: Standing): TaskRow['actions'] {
  if (state === 'running') return [{ type: 'cancel', kind: 'task', id }];
  if (state === 'review') return [{ type: 'land', id }];
  const isResumable = state === 'interrupted' || state === 'blocked' || state === 'deferred';
  return isResumable ? [{ type: 'resume', kind: 'task', id }] : [];
}

/** Whether `after` has no slack, and starts the moment that `before` ends. */
function isCritical({ timings }: Board, before: string, after: string): boolean {
  const [first, second] = [timings.get(before), timings.get(after)];
  return !!first && !!second && second.slack < TOLERANCE && second.es - first.ef < TOLERANCE;
}
