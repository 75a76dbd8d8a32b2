import type { AgentResult, AgentSpec, ProviderUnavailable } from '@tasuki/run-contracts';
import { failure } from '../backends/backend.ts';
import type { Place, ProviderGate } from './provider-gate.ts';

/** An agent's way of working on one call, here or on a worker. */
export interface AgentWork {
  readonly agent: AgentSpec;
  /** Works until the call has a result or the provider is unavailable. `served` tells that the provider has answered. */
  run(served: () => void, cancel?: AbortSignal): Promise<AgentResult | ProviderUnavailable>;
  close?(): Promise<void>;
}

/** How often a request may fail although the provider has served others since its last failure. */
const LONE_FAILURES = 2;

/** One agent's standing with its provider during one call, which outlasts any wait at the gate. */
export class Candidate {
  readonly agent: AgentSpec;
  readonly gate: ProviderGate;
  readonly #work: AgentWork;
  #place: Place | undefined;
  #misses = 0;
  #loneFailures = 0;
  #servedCountAtFailure = Infinity;

  constructor(work: AgentWork, gate: ProviderGate) {
    this.agent = work.agent;

    this.gate = gate;
    this.#work = work;
  }

  /** How often it has been unavailable since the provider last served this call. */
  get misses(): number {
    return this.#misses;
  }

  /** Works until the call has a result or the provider is unavailable, and gives the place back. */
  async work(place: Place, cancel?: AbortSignal): Promise<AgentResult | ProviderUnavailable> {
    let end: AgentResult | ProviderUnavailable | undefined;
    this.#place = place;
    try {
      end = cancel?.aborted ? { status: 'cancelled' } : await this.#work.run(this.#served, cancel);
      if (end.status === 'unavailable') end = this.#judgeMiss(end);
      return end;
    } finally {
      place.leave(end?.status === 'unavailable' ? end : undefined);
    }
  }

  readonly #served = (): void => {
    this.#misses = 0;
    this.#loneFailures = 0;
    this.#servedCountAtFailure = Infinity;
    this.#place?.served();
  };

  #judgeMiss(unavailable: ProviderUnavailable): AgentResult | ProviderUnavailable {
    this.#misses++;
    if (unavailable.cause !== 'server_error') return unavailable;
    if (this.gate.servedCount > this.#servedCountAtFailure) this.#loneFailures++;
    this.#servedCountAtFailure = this.gate.servedCount;
    if (this.#loneFailures < LONE_FAILURES) return unavailable;
    const message = `${this.gate.provider} keeps failing this request while it serves others: ${unavailable.message}`;
    return failure('request_rejected', message);
  }
}
