import type { AgentReview, RunStatus, Stage, TaskOutcome, Usage } from '@tasuki/run-contracts';

// Plain data that survives JSON. Times are in epoch ms.

/** What a stream of events shows. A task's own run has one task and no calls. */
export interface RunView {
  /** Counts from 1. */
  attempt: number;
  /** Of the last attempt. */
  startedAt?: number;
  endedAt?: number;
  /** The time of the last event. */
  updatedAt?: number;
  /** How a workflow's last attempt ended. A task has its `outcome`. */
  ending?: { status: RunStatus; reason?: string };
  /** Over all attempts. */
  usage: Usage;
  /** In the order in which the last attempt came to them. */
  phases: string[];
  /** The last attempt's `agent()` calls, in the order in which they were first heard of. */
  calls: CallView[];
  tasks: TaskView[];
  /** How many tasks the run expects to take, if it has said. */
  plannedTasks?: number;
  /** The last attempt's waits for a provider, oldest first. */
  waits: WaitView[];
  /** The last attempt's notices and script logs. */
  messages: { at: number; kind: 'notice' | 'log'; text: string }[];
}

/** What agents did for one call or one stage. */
export interface AgentActivity {
  /** The agent that was launched last. */
  agent?: string;
  model?: string;
  usage: Usage;
  retries: { at: number; kind: 'repair' | 'fallback'; message: string }[];
  /** The provider that it is waiting for now. */
  waitingFor?: string;
}

/** A cached call keeps the agent, usage and retries of the attempt that paid for it. */
export interface CallView extends AgentActivity {
  /** Absent for a call that was refused before it was journaled. */
  callId?: number;
  label: string;
  phase?: string;
  /** `stopped`: the attempt ended first. */
  state: 'queued' | 'running' | 'done' | 'cached' | 'failed' | 'stopped';
  /** Absent unless an agent was started in the last attempt. */
  startedAt?: number;
  endedAt?: number;
  /** Why it failed. */
  message?: string;
}

export interface TaskView {
  taskId: string;
  title: string;
  /** Of the last attempt. */
  startedAt: number;
  endedAt?: number;
  /** Absent while the task runs, and after a kill. */
  outcome?: TaskOutcome;
  usage: Usage;
  /** Every pass through a stage, in order, over all attempts. */
  stages: StageView[];
}

export interface StageView extends AgentActivity {
  stage: Stage;
  /** Which of the executor's repairs this is. */
  repair?: number;
  state: 'running' | 'done' | 'failed' | 'stopped';
  startedAt: number;
  endedAt?: number;
  checks: { check: string; passed: boolean; endedAt: number; durationMs: number; logPath: string }[];
  reviews?: (AgentReview & { passed: boolean })[];
}

export interface WaitView {
  provider: string;
  message: string;
  startedAt: number;
  /** The reset if it is known, else the next probe. */
  until: number;
  /** Absent while the wait lasts. */
  endedAt?: number;
}
