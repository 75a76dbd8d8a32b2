import type { Pipeline, TaskRunOptions } from '@tasuki/pipeline-runner';
import type { EventListener, Task, TaskOutcome, TaskState } from '@tasuki/run-contracts';
import type { RunMode } from '@tasuki/run-options';
import { TaskFolder, taskKey, type NewScheduleEvent } from '@tasuki/run-store';
import { tryLock } from '@tasuki/run-system';
import type { Board, TaskNode } from './board.ts';
import { claimEvent, outcomeEvents, runnerClaimOf } from './runner-events.ts';

export interface Launch {
  node: TaskNode;
  task: Task;
  /** The state in which it was chosen. */
  from: TaskState;
}

export interface RunContext extends Pick<TaskRunOptions, 'signal' | 'stopWaiting'> {
  board: Board;
  pipeline: Pipeline;
  mode: RunMode;
  emit: EventListener;
}

/** How often a running task looks whether a person has cancelled, blocked or released it. */
const WATCH_MS = 2_000;

export function launchFor(board: Board, node: TaskNode, { picks }: RunMode): Launch {
  const from = board.stateOf(node.id);
  const kept = from === 'todo' ? undefined : runnerClaimOf(board.recordOf(node.id))?.picked_executor;
  return { node, from, task: node.task.resolve({ ...picks, executor: picks.executor ?? kept }) };
}

/** Claims a task, runs it and records the outcome. `undefined` if another process got there first. */
export async function runTask(launch: Launch, context: RunContext): Promise<TaskOutcome | undefined> {
  const { board, emit } = context;
  const { task, from } = launch;
  const by = task.executors[0]?.name ?? 'tasuki';
  const { lock } = await tryLock(board.runnerLockOf(task.id), { actor: by, label: task.id });
  if (!lock) return undefined;
  try {
    let taken = false;
    await board.write(() =>
      (taken = board.stateOf(task.id) === from) ? takingEvents(launch, by, context) : [],
    );
    if (!taken) return undefined;

    emit({ type: 'task_started', taskId: task.id, title: task.title, resumed: from !== 'todo' });
    const outcome = await runWatched(launch, context);
    if (outcome.status === 'done')
      board.noteLanding(task.id, { hash: task.hash, commit: outcome.commit, branch: outcome.branch });
    // A landing is a fact. Any other outcome yields to what a person has decided in the meantime.
    await board.write(() =>
      outcome.status === 'done' || board.stateOf(task.id) === 'doing'
        ? outcomeEvents(outcome, by, task.hash)
        : [],
    );
    emit({ type: 'task_ended', outcome });
    return outcome;
  } finally {
    lock.release();
  }
}

function takingEvents(
  { task: { id }, from }: Launch,
  by: string,
  { board, mode }: RunContext,
): NewScheduleEvent[] {
  const about = { task_id: id, by };
  const restart = mode.target.kind === 'task' && mode.target.restart;
  if (from !== 'todo' && !restart && runnerClaimOf(board.recordOf(id))) {
    return from === 'blocked' ? [{ ...about, type: 'unblock', msg: 'auto-resume' }] : [];
  }
  // The claim names the run that it replaces, so a kill cannot make a new start resume the old run.
  const claim = claimEvent(id, by, {
    supersedes: latestRunId(board, id),
    picked_executor: mode.picks.executor,
  });
  return from === 'todo' ? [claim] : [{ ...about, type: 'release', msg: 'auto-restart' }, claim];
}

async function runWatched(
  { node, task }: Launch,
  { board, pipeline, mode, signal, stopWaiting }: RunContext,
): Promise<TaskOutcome> {
  const withdrawn = new AbortController();
  const stillWanted = (): boolean => {
    board.refresh();
    return board.stateOf(task.id) === 'doing';
  };
  const watch = setInterval(() => {
    try {
      if (!stillWanted()) withdrawn.abort();
    } catch {
      // A damaged event file is reported when the outcome is written, and must not end the agent.
    }
  }, WATCH_MS);

  const supersedes = runnerClaimOf(board.recordOf(task.id))?.supersedes;
  try {
    return await pipeline.run(task, {
      signal: signal ? AbortSignal.any([signal, withdrawn.signal]) : withdrawn.signal,
      stopWaiting,
      mayLand: stillWanted,
      startFrom: node.needs.flatMap((need) => board.landingOf(need)?.branch ?? []),
      restart: supersedes !== undefined && supersedes === latestRunId(board, task.id),
      resumeFrom: mode.target.kind === 'resume' ? mode.target.from : undefined,
    });
  } finally {
    clearInterval(watch);
  }
}

function latestRunId({ project }: Board, taskId: string): string | undefined {
  return new TaskFolder(project.runsDir, taskKey(taskId)).readCheckpoint()?.runId;
}
