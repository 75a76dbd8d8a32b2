import { addUsage, noUsage, type AgentEvent, type CallRef, type RunEvent } from '@tasuki/run-contracts';
import type { StoredEvent } from './event-log.ts';
import type { AgentActivity, CallView, RunView, TaskView } from './run-view.ts';
import { beginStage, endTask, stopTask } from './task-fold.ts';

type EventOf<Type> = Extract<RunEvent, { type: Type }>;

/** Folds events into a view, in constant time for each. It reads no clock and no file. */
export class RunFold {
  /** Changed in place by `add`. */
  readonly view: RunView = { attempt: 1, usage: noUsage, ...emptyLists() };
  /** Of every attempt. */
  readonly #calls = new Map<number | undefined, CallView>();
  readonly #callsOfAttempt = new Set<number>();
  readonly #tasks = new Map<string | undefined, TaskView>();
  readonly #waiting = new Set<AgentActivity>();
  #isWorkflow = false;

  add(event: StoredEvent): void {
    const at = Date.parse(event.at);
    this.view.startedAt ??= at;
    this.#apply(event, at);
    this.view.updatedAt = at;
  }

  findCall(callId: number | undefined): CallView | undefined {
    return this.#calls.get(callId);
  }

  /** For a run whose process has gone: whatever was going stopped at the last event. */
  interrupt(): void {
    if (this.view.updatedAt !== undefined) this.#stopAll(this.view.updatedAt);
  }

  #apply(event: RunEvent, at: number): void {
    const { view } = this;
    switch (event.type) {
      case 'run_started':
        return this.#beginAttempt(event.attempt, at);
      case 'run_ended':
        view.ending = { status: event.status, reason: event.reason };
        return this.#stopAll(at);
      case 'notice':
      case 'script_logged':
        view.messages.push({ at, kind: event.type === 'notice' ? 'notice' : 'log', text: event.message });
        return;
      case 'phase_started':
        return this.#notePhase(event.title);
      case 'call_queued':
      case 'call_started':
      case 'call_ended':
        return this.#moveCall(event, at);
      case 'tasks_planned':
        view.plannedTasks = event.count;
        return;
      case 'task_started':
        return this.#beginTask(event, at);
      case 'stage_started':
      case 'check_ended':
      case 'task_ended':
        return this.#moveTask(event, at);
      case 'review_ended':
        return this.#noteReview(event);
      case 'agent_launched':
      case 'agent_spent':
      case 'agent_repairing':
      case 'agent_fell_back':
      case 'agent_waiting':
        return this.#noteActivity(event, at);
      default:
    }
  }

  #beginAttempt(attempt: number, at: number): void {
    this.#isWorkflow = true;
    this.#callsOfAttempt.clear();
    this.#tasks.clear();
    this.#waiting.clear();
    Object.assign(this.view, emptyLists(), { attempt, startedAt: at, endedAt: undefined, ending: undefined });
  }

  #notePhase(phase: string | undefined): void {
    if (phase !== undefined && !this.view.phases.includes(phase)) this.view.phases.push(phase);
  }

  #moveCall(event: EventOf<'call_queued' | 'call_started' | 'call_ended'>, at: number): void {
    const call = this.#callOf(event);
    if (event.type === 'call_started')
      Object.assign(call, { state: 'running', startedAt: at, endedAt: undefined });
    if (event.type !== 'call_ended') return;
    Object.assign(call, { state: event.state, endedAt: at, message: event.message });
    this.#stopWaiting(call, at);
  }

  #callOf({ callId, label, phase }: CallRef): CallView {
    const known = this.#calls.get(callId);
    if (known && callId !== undefined && this.#callsOfAttempt.has(callId)) return known;
    const { agent, model, usage = noUsage, retries = [] } = known ?? {};
    const call: CallView = { callId, label, phase, state: 'queued', agent, model, usage, retries };
    if (callId !== undefined) {
      this.#calls.set(callId, call);
      this.#callsOfAttempt.add(callId);
    }
    this.#notePhase(phase);
    this.view.calls.push(call);
    return call;
  }

  #beginTask({ taskId, title }: EventOf<'task_started'>, at: number): void {
    const known = this.#tasks.get(taskId);
    if (!known) {
      const task = { taskId, title, startedAt: at, usage: noUsage, stages: [] };
      this.#tasks.set(taskId, task);
      this.view.tasks.push(task);
      return;
    }
    if (!this.#isWorkflow && this.#tasks.size === 1) {
      this.interrupt();
      Object.assign(this.view, { attempt: this.view.attempt + 1, startedAt: at, endedAt: undefined });
    }
    Object.assign(known, { startedAt: at, endedAt: undefined, outcome: undefined });
  }

  #moveTask(event: EventOf<'stage_started' | 'check_ended' | 'task_ended'>, at: number): void {
    const task = this.#tasks.get(event.type === 'task_ended' ? event.outcome.taskId : event.taskId);
    if (!task) return;
    const stage = task.stages.at(-1);
    if (event.type === 'check_ended') {
      const { check, passed, durationMs, logPath } = event;
      stage?.checks.push({ check, passed, endedAt: at, durationMs, logPath });
      return;
    }
    if (stage) this.#stopWaiting(stage, at);
    if (event.type === 'stage_started') beginStage(task, event, at);
    else endTask(task, event.outcome, at);
  }

  #noteReview({ taskId, agent, passed, findings }: EventOf<'review_ended'>): void {
    const stage = this.#tasks.get(taskId)?.stages.at(-1);
    if (stage) (stage.reviews ??= []).push({ agent, passed, findings });
  }

  #noteActivity(event: AgentEvent & { callId?: number; taskId?: string }, at: number): void {
    const task = this.#tasks.get(event.taskId);
    const activity = task ? task.stages.at(-1) : this.#calls.get(event.callId);
    if (event.type === 'agent_spent') {
      for (const sum of [this.view, task, activity]) if (sum) sum.usage = addUsage(sum.usage, event.usage);
    }
    if (!activity) return;
    if (event.type === 'agent_launched') {
      Object.assign(activity, { agent: event.agent, model: event.model });
      this.#stopWaiting(activity, at);
    }
    if (event.type === 'agent_repairing')
      activity.retries.push({ at, kind: 'repair', message: event.problem });
    if (event.type === 'agent_fell_back') {
      const message = `from ${event.from} to ${event.to}: ${event.message}`;
      activity.retries.push({ at, kind: 'fallback', message });
    }
    if (event.type === 'agent_waiting') this.#wait(activity, event, at);
  }

  /** All the calls behind one provider's gate share one wait. */
  #wait(activity: AgentActivity, { provider, message, until }: EventOf<'agent_waiting'>, at: number): void {
    if (activity.waitingFor !== provider) this.#stopWaiting(activity, at);
    activity.waitingFor = provider;
    this.#waiting.add(activity);
    const open = this.view.waits.findLast((wait) => wait.provider === provider);
    if (open && open.endedAt === undefined) Object.assign(open, { message, until });
    else this.view.waits.push({ provider, message, until, startedAt: at });
  }

  #stopWaiting(activity: AgentActivity, at: number): void {
    const provider = activity.waitingFor;
    if (!this.#waiting.delete(activity)) return;
    activity.waitingFor = undefined;
    if ([...this.#waiting].some(({ waitingFor }) => waitingFor === provider)) return;
    const open = this.view.waits.findLast((wait) => wait.provider === provider);
    if (open) open.endedAt ??= at;
  }

  #stopAll(at: number): void {
    this.view.endedAt ??= at;
    this.#waiting.forEach((activity) => this.#stopWaiting(activity, at));
    this.view.tasks.forEach((task) => stopTask(task, at));
    for (const call of this.view.calls) {
      if (call.endedAt === undefined) Object.assign(call, { state: 'stopped', endedAt: at });
    }
  }
}

function emptyLists(): Pick<RunView, 'phases' | 'calls' | 'tasks' | 'waits' | 'messages'> {
  return { phases: [], calls: [], tasks: [], waits: [], messages: [] };
}
