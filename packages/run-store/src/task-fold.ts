import { noUsage, type TaskOutcome } from '@tasuki/run-contracts';
import type { StageView, TaskView } from './run-view.ts';

// No event marks the end of a stage: it ends when the next begins, or with its task.

export function beginStage(
  task: TaskView,
  { stage, repair }: Pick<StageView, 'stage' | 'repair'>,
  at: number,
): void {
  const isSentBack = stage === 'executor' && task.stages.at(-1)?.stage !== 'prepare';
  endStage(task, isSentBack ? 'failed' : 'done', at);
  task.stages.push({
    stage,
    repair,
    state: 'running',
    startedAt: at,
    usage: noUsage,
    retries: [],
    checks: [],
  });
}

export function endTask(task: TaskView, outcome: TaskOutcome, at: number): void {
  endStage(task, outcome.status === 'done' || outcome.status === 'blocked' ? 'done' : 'stopped', at);
  // A reporter may have run after the stage that blocked the task.
  const blocker =
    outcome.status === 'blocked' &&
    task.stages.findLast(({ stage, startedAt }) => stage === outcome.stage && startedAt >= task.startedAt);
  if (blocker) blocker.state = 'failed';
  Object.assign(task, { outcome, endedAt: at });
}

export function stopTask(task: TaskView, at: number): void {
  endStage(task, 'stopped', at);
  task.endedAt ??= at;
}

function endStage(task: TaskView, state: StageView['state'], at: number): void {
  const last = task.stages.at(-1);
  if (last?.state === 'running') Object.assign(last, { state, endedAt: at });
}
