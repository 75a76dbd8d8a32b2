import { whereIsWork } from '@tasuki/pipeline-runner';
import type { BlockCause, Stage, TaskAsk } from '@tasuki/run-contracts';
import type { TaskStatusName } from '@tasuki/run-state-machine';
import { listTaskRuns, type TaskRunListing } from '@tasuki/run-store';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { listStatuses, statusOfUnlisted, type Board } from '@tasuki/schedule-runner';
import { PROJECT_KEYS, type ProjectOptions } from '../project/options.ts';
import { findClosedItems } from '../register/closed-items.ts';
import { runsDirAt } from '../runs/runs-dir.ts';
import { openBoards } from './open-boards.ts';

export interface GraphNode {
  id: string;
  title: string;
  /** `unlisted`: a task that a workflow, a register item or a job has run. Only that can resume it. */
  kind: 'task' | 'milestone' | 'unlisted';
  /** A milestone is `waiting` until all that it needs has landed. */
  status: TaskStatusName;
  reason?: string;
  /** Of a listed task's block by the runner. */
  cause?: BlockCause;
  /** For a task that is `needs-you`. */
  asks?: TaskAsk;
  needs: readonly string[];
  /** Those of `needs` through which the critical path leads to it. */
  criticalNeeds: string[];
  /** Its work as git knows it: the commit, and the branch while it is in review. */
  landing?: { commit: string; branch?: string };
  /** Where its latest run is, or would go on. */
  stage?: Stage;
  /** For an unlisted task, the words after `tasuki` that take it up again. */
  resume?: string[];
}

/** Durations may be fractions, whose sums are not exact. */
const TOLERANCE = 1e-9;

/** The project's tasks and milestones with what each needs, and then every other task that has run in it. */
export async function readTaskGraph(options: ProjectOptions = {}): Promise<GraphNode[]> {
  refuseUnknownOptions('readTaskGraph', options, PROJECT_KEYS);
  const oldestFirst = listTaskRuns(runsDirAt(options)).toReversed();
  const runs = new Map(oldestFirst.map((run) => [run.taskId, run]));
  const boards = await openBoards(options, oldestFirst);
  const [board] = boards;
  const others = [...runs.values()].filter(
    ({ taskId }) => !boards.some(({ graph }) => graph.nodes.has(taskId)),
  );
  const closed = await findClosedItems(board.project, others);
  return [
    ...boards.flatMap((each) => nodesOf(each, runs)),
    ...others.map((run) => unlistedNode(board, run, closed.has(run.taskId))),
  ];
}

function nodesOf(board: Board, runs: ReadonlyMap<string, TaskRunListing>): GraphNode[] {
  const statuses = new Map(listStatuses(board).map((status) => [status.id, status]));
  const met = board.met();
  return Array.from(board.graph.nodes.values(), ({ id, title, needs }): GraphNode => {
    const node = { id, title, needs, criticalNeeds: needs.filter((need) => isCritical(board, need, id)) };
    const { status, reason, cause, asks } = statuses.get(id) ?? {};
    if (!status) return { ...node, kind: 'milestone', status: met.has(id) ? 'landed' : 'waiting' };
    return {
      ...node,
      kind: 'task',
      status,
      reason,
      cause,
      asks,
      landing: landingOf(board, id),
      stage: runs.get(id)?.stage,
    };
  });
}

function unlistedNode(board: Board, run: TaskRunListing, isClosed: boolean): GraphNode {
  const { taskId: id, title, stage } = run;
  const status = statusOfUnlisted(board, run, isClosed);
  const found = status === 'completed' ? undefined : board.landingOf(id);
  const reason = (run.status === 'done' && found && whereIsWork(found)) || run.reason;
  const resume = ['interrupted', 'paused', 'needs-you', 'blocked'].includes(status) ? run.resume : undefined;
  return {
    id,
    title,
    kind: 'unlisted',
    status,
    reason,
    asks: status === 'needs-you' ? run.asks : undefined,
    needs: [],
    criticalNeeds: [],
    landing: landingOf(board, id),
    stage,
    resume,
  };
}

function landingOf(board: Board, id: string): GraphNode['landing'] {
  const { status, commit, branch } = board.landingOf(id) ?? {};
  return commit === undefined ? undefined : { commit, ...(status === 'in-review' && { branch }) };
}

/** Whether `after` has no slack, and starts the moment that `before` ends. */
function isCritical({ timings }: Board, before: string, after: string): boolean {
  const [first, second] = [timings.get(before), timings.get(after)];
  return !!first && !!second && second.slack < TOLERANCE && second.es - first.ef < TOLERANCE;
}
