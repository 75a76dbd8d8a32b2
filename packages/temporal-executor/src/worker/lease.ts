import { addUsage, noUsage, type AgentEvent } from '@tasuki/run-contracts';
import type { Context } from '@temporalio/activity';
import { ActivityCancelledError, ActivityNotFoundError, type Client } from '@temporalio/client';
import { isServerOutage, retryThroughOutage } from '../outages.ts';
import { progressSchema, type JobProgress } from '../protocol.ts';

export const HEARTBEAT_MS = 1_000;

/** One attempt's hold on a launch. The server ends it when the heartbeats stop, and gives the launch to another. */
export class Lease {
  readonly progress: JobProgress;
  /** Aborts when the launch is cancelled, the lease is lost, or the worker is told to stop at once. */
  readonly signal: AbortSignal;
  readonly #context: Context;
  readonly #client: Client;
  readonly #stop: AbortSignal;
  readonly #ended = new AbortController();
  readonly #timer: NodeJS.Timeout;

  constructor(context: Context, client: Client, stop: AbortSignal) {
    const earlier = progressSchema.safeParse(context.info.heartbeatDetails).data;
    const { starts = 0, launches = 0, usage = noUsage } = earlier ?? {};
    this.progress = { starts: starts + 1, launches, usage, served: false };
    this.#context = context;
    this.#client = client;
    this.#stop = stop;
    this.signal = this.#ended.signal;
    for (const signal of [context.cancellationSignal, stop]) {
      const abort = (): void => this.#ended.abort(signal.reason);
      if (signal.aborted) abort();
      signal.addEventListener('abort', abort, { signal: this.signal });
    }
    this.#timer = setInterval(() => context.heartbeat(this.progress), HEARTBEAT_MS);
  }

  readonly count = (event: AgentEvent): void => {
    if (event.type === 'agent_launched') this.progress.launches++;
    if (event.type === 'agent_spent') this.progress.usage = addUsage(this.progress.usage, event.usage);
  };

  /**
   * The fence before money is spent and before anything is published. Unlike an ordinary heartbeat it
   * waits for the server's answer, so a worker that has just thawed learns that its attempt is stale.
   */
  async confirm(): Promise<void> {
    const beat = (): Promise<void> =>
      this.#client.activity.heartbeat(this.#context.info.taskToken, this.progress);
    try {
      await retryThroughOutage(isServerOutage, beat, this.#stop);
    } catch (error) {
      if (error instanceof ActivityNotFoundError) throw new StaleAttempt();
      if (!(error instanceof ActivityCancelledError)) throw error;
      this.#ended.abort(error);
    }
  }

  end(): void {
    clearInterval(this.#timer);
    this.#ended.abort();
  }
}

export class StaleAttempt extends Error {
  constructor() {
    super('it has been withdrawn, or given to another worker');
  }
}
