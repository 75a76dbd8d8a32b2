import { setMaxListeners } from 'node:events';
import { createAgentRunner, providerOf, requireKnownCost } from '@tasuki/agent-runner';
import {
  CostMeter,
  noUsage,
  TasukiError,
  type AgentCall,
  type AgentOutcome,
  type Problem,
  type RunAgent,
  type RunStatus,
  type Task,
  type TaskOutcome,
  type Usage,
} from '@tasuki/run-contracts';
import { withoutRepositoryVariables } from '@tasuki/repo-integration';
import type { Project, RunLimits } from '@tasuki/run-options';
import { providerPool } from '@tasuki/run-options/internal';
import { LONGEST_TIMER_MS, waitForSlot } from '@tasuki/run-system';
import { openPipeline } from '../open-pipeline.ts';
import type { Pipeline, PipelineOptions } from '../pipeline-types.ts';

export interface SupervisorStop extends Problem {
  status: Extract<RunStatus, 'paused' | 'failed'>;
}

/** Keeps an unattended run within its limits: it says when no more tasks may start, and why. */
export class RunSupervisor {
  readonly #meter = new CostMeter();
  readonly #project: Project;
  readonly #limits: RunLimits;
  readonly #runAgent: RunAgent;
  readonly #stopWaiting = new AbortController();
  readonly #limitedProviders = new Set<string>();
  #stop: SupervisorStop | undefined;
  #failuresInARow = 0;

  /** `ownAgent` takes every call in place of the project's agents. */
  constructor(project: Project, limits: RunLimits, ownAgent?: RunAgent) {
    const { env, prices } = project;
    this.#project = project;
    this.#limits = limits;
    this.#runAgent =
      ownAgent ??
      createAgentRunner({
        env: withoutRepositoryVariables(env),
        prices,
        waitOnLimit: limits.wait,
        requirePrice: limits.maxCostUsd !== undefined,
      });
    setMaxListeners(0, this.#stopWaiting.signal);
    if (limits.until !== undefined) {
      const delay = Math.min(Math.max(limits.until - Date.now(), 0), LONGEST_TIMER_MS);
      setTimeout(() => this.#stopWaiting.abort(), delay).unref();
    }
  }

  get usage(): Usage {
    return this.#meter.usage;
  }

  /** Aborts when it is too late to go on waiting out a usage limit. */
  get stopWaiting(): AbortSignal {
    return this.#stopWaiting.signal;
  }

  get stop(): SupervisorStop | undefined {
    const { until = Infinity } = this.#limits;
    const late =
      Date.now() >= until
        ? ({ status: 'paused', message: 'the time given with --until has come' } as const)
        : undefined;
    return this.#stop ?? this.#overCost() ?? late;
  }

  /** The project's pipeline, with every agent call counted here. */
  async openPipeline(options: Pick<PipelineOptions, 'onEvent' | 'inPlace'> = {}): Promise<Pipeline> {
    const { root, checkout, runsDir, env, workers, pipeline: settings } = this.#project;
    if (settings.folder?.split('/')[0] === '..') {
      const message = `the project in ${root} is not in the repository at ${checkout}`;
      throw new TasukiError('invalid_config', message, { hint: `Run this from ${root}.` });
    }
    return openPipeline({ checkout, runsDir, env, settings, workers, runAgent: this.runAgent, ...options });
  }

  /** Throws if the task could break the spending cap unseen. A worker knows its own prices, and refuses for itself. */
  vet({ executors, reporters }: Task): void {
    if (this.#limits.maxCostUsd !== undefined && !this.#project.workers)
      requireKnownCost([...executors, ...reporters], this.#project.prices);
  }

  /** Halts the run if the target fails its checks before any agent has been paid. */
  async checkBase(pipeline: Pipeline, signal?: AbortSignal): Promise<void> {
    const base = await pipeline.checkBase(signal);
    if (base.passed || signal?.aborted) return;
    const log = base.logPath === undefined ? '' : `The output is in ${base.logPath}. `;
    this.halt({
      message: `${pipeline.target} fails before any task has touched it: ${base.reason}`,
      hint: `${log}Mend that and commit, or add --no-base-check if a task is meant to mend it.`,
    });
  }

  /** False when the task would only be deferred, or only queue behind its provider's other tasks. */
  hasRoomFor({ executors }: Task, running: readonly Task[]): boolean {
    const [first] = executors;
    if (!first || executors.every((agent) => this.#limitedProviders.has(providerOf(agent)))) return false;
    const peers = running.filter(
      ({ executors: [other] }) => other && providerOf(other) === providerOf(first),
    );
    return peers.length < (first.concurrency ?? Infinity);
  }

  readonly runAgent: RunAgent = async (call) => {
    const [first] = call.candidates;
    // Past the cap, a repair or a reporter does not start either. Its task resumes there later.
    if (this.#overCost()) return notStarted(call);
    if (first?.concurrency === undefined) return this.#runCounted(call);
    const slot = await waitForSlot(
      providerPool(this.#project.schedule.locksDir, providerOf(first)),
      first.concurrency,
      { actor: `provider:${providerOf(first)}`, label: call.env?.TASUKI_TASK_ID },
      call.signal,
    );
    if (!slot) return notStarted(call);
    return this.#runCounted(call).finally(() => slot.release());
  };

  record(outcome: TaskOutcome): void {
    if (outcome.status === 'deferred') this.#limitedProviders.add(outcome.provider);
    if (outcome.status === 'halted') this.halt({ message: outcome.reason, hint: outcome.hint });
    if (outcome.status === 'done') this.#failuresInARow = 0;
    if (outcome.status === 'blocked' && ++this.#failuresInARow >= this.#limits.maxFailures) {
      this.halt({
        message: `${this.#failuresInARow} tasks in a row were blocked, so no more were started`,
        hint: 'Look for a common cause, or raise --max-failures.',
      });
    }
  }

  halt(problem: Problem): void {
    this.#stop ??= { ...problem, status: 'failed' };
    this.#stopWaiting.abort();
  }

  async #runCounted(call: AgentCall): Promise<AgentOutcome> {
    const outcome = await this.#runAgent(call);
    this.#meter.add(outcome.usage);
    return outcome;
  }

  #overCost(): SupervisorStop | undefined {
    const message = this.#meter.overCap(this.#limits.maxCostUsd);
    return message === undefined ? undefined : { status: 'paused', message };
  }
}

function notStarted({ candidates }: AgentCall): AgentOutcome {
  return { status: 'cancelled', agent: candidates[0]?.name ?? '', usage: noUsage, launches: 0 };
}
