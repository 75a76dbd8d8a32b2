import { ROOT_CONTEXT, SpanStatusCode, trace, type Attributes, type Span } from '@opentelemetry/api';
import type { BasicTracerProvider } from '@opentelemetry/sdk-trace-base';
import { capabilitiesOf } from '@tasuki/agent-runner';
import type { Usage } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import {
  RunFold,
  type AgentActivity,
  type CallView,
  type StageView,
  type StoredEvent,
  type TaskView,
} from '@tasuki/run-store';
import { openTracerProvider } from './tracer-provider.ts';

interface SpanFacts {
  name: string;
  startedAt?: number;
  endedAt?: number;
  attributes: Attributes;
  /** A short class of error. Messages quote agents, so they stay on this machine. */
  error?: string | false;
}

/** One attempt as one trace. A call or a task is sent when it ends, so a long run shows as it goes. */
export class RunTrace {
  readonly #provider: BasicTracerProvider;
  readonly #roster: Project['roster'];
  /** Its own, since events reach it late while the SDK loads. */
  readonly #fold = new RunFold();
  readonly #root: Span;

  static async begin({ env, roster }: Project, first: StoredEvent): Promise<RunTrace> {
    return new RunTrace(await openTracerProvider(env), roster, Date.parse(first.at));
  }

  private constructor(provider: BasicTracerProvider, roster: Project['roster'], startTime: number) {
    this.#provider = provider;
    this.#roster = roster;
    this.#root = provider.getTracer('tasuki').startSpan('run tasks', { startTime }, ROOT_CONTEXT);
  }

  add(event: StoredEvent): void {
    this.#fold.add(event);
    const { calls, tasks } = this.#fold.view;
    if (event.type === 'run_started') {
      this.#root.updateName(`invoke_workflow ${event.name}`).setAttributes({
        'gen_ai.operation.name': 'invoke_workflow',
        'gen_ai.workflow.name': event.name,
        'tasuki.run.id': event.runId,
        'tasuki.run.attempt': event.attempt,
      });
    }
    if (event.type === 'call_ended') this.#sendCall(this.#fold.findCall(event.callId) ?? calls.at(-1));
    if (event.type === 'task_ended')
      this.#sendTask(tasks.find(({ taskId }) => taskId === event.outcome.taskId));
  }

  /** Rejects when the last spans cannot be delivered. */
  end(): Promise<void> {
    this.#fold.interrupt();
    const { calls, ending, endedAt, usage } = this.#fold.view;
    for (const call of calls) if (call.state === 'stopped' && call.startedAt) this.#sendCall(call);
    this.#root.setAttributes({ 'tasuki.run.status': ending?.status, ...totalsOf(usage) });
    finish(this.#root, { endedAt, error: ending?.status === 'failed' && 'run_failed' });
    return this.#provider.shutdown();
  }

  #sendCall(call: CallView | undefined): void {
    if (!call) return;
    const { callId, label, phase, state, startedAt, endedAt } = call;
    const own = { 'tasuki.call.id': callId, 'tasuki.call.label': label, 'tasuki.call.state': state };
    this.#send(this.#root, {
      name: nameOf(call),
      startedAt,
      endedAt,
      attributes: { ...this.#describeAgent(call), ...own, 'tasuki.phase': phase },
      error: state === 'failed' && 'call_failed',
    });
  }

  #sendTask(task: TaskView | undefined): void {
    if (!task?.outcome) return;
    const { taskId, startedAt, endedAt, outcome, stages } = task;
    const own = {
      'tasuki.task.id': taskId,
      'tasuki.run.id': outcome.runId,
      'tasuki.task.status': outcome.status,
    };
    const span = this.#send(this.#root, {
      name: `task ${taskId}`,
      startedAt,
      endedAt,
      attributes: { ...own, ...totalsOf(outcome.usage) },
      error: outcome.status === 'blocked' && outcome.cause,
    });
    for (const stage of stages) if (stage.startedAt >= startedAt) this.#sendStage(span, stage);
  }

  #sendStage(task: Span, view: StageView): void {
    const { stage, repair, state, startedAt, endedAt, agent, checks } = view;
    const span = this.#send(task, {
      name: `stage ${stage}`,
      startedAt,
      endedAt,
      attributes: { 'tasuki.stage': stage, 'tasuki.stage.state': state, 'tasuki.stage.repair': repair },
      error: state === 'failed' && 'stage_failed',
    });
    if (agent)
      this.#send(span, { name: nameOf(view), startedAt, endedAt, attributes: this.#describeAgent(view) });
    for (const { check, passed, durationMs, endedAt: checkedAt } of checks) {
      this.#send(span, {
        name: `check ${check}`,
        startedAt: checkedAt - durationMs,
        endedAt: checkedAt,
        attributes: { 'tasuki.check': check },
        error: !passed && 'check_failed',
      });
    }
  }

  #describeAgent({ agent, model, usage, retries }: AgentActivity): Attributes {
    if (agent === undefined) return {};
    const backend = this.#roster.find(({ spec }) => spec.name === agent)?.spec.backend ?? agent;
    return {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.provider.name': capabilitiesOf({ backend }).vendor ?? backend,
      'gen_ai.agent.name': agent,
      'gen_ai.request.model': model,
      'gen_ai.usage.input_tokens': usage.inputTokens,
      'gen_ai.usage.output_tokens': usage.outputTokens,
      'tasuki.cost_usd': usage.costUsd ?? undefined,
      'tasuki.retries': retries.length,
    };
  }

  #send(parent: Span, facts: SpanFacts): Span {
    const options = { startTime: facts.startedAt ?? facts.endedAt, attributes: facts.attributes };
    const span = this.#provider
      .getTracer('tasuki')
      .startSpan(facts.name, options, trace.setSpan(ROOT_CONTEXT, parent));
    finish(span, facts);
    return span;
  }
}

function finish(span: Span, { endedAt, error }: Pick<SpanFacts, 'endedAt' | 'error'>): void {
  if (error) span.setStatus({ code: SpanStatusCode.ERROR }).setAttribute('error.type', error);
  span.end(endedAt);
}

function nameOf({ agent }: AgentActivity): string {
  return agent === undefined ? 'call' : `invoke_agent ${agent}`;
}

/** Not under the GenAI names, or a backend that sums those would count each token twice. */
function totalsOf({ inputTokens, outputTokens, costUsd }: Usage): Attributes {
  return {
    'tasuki.total.input_tokens': inputTokens,
    'tasuki.total.output_tokens': outputTokens,
    'tasuki.total.cost_usd': costUsd ?? undefined,
  };
}
