import type { AgentResult, AgentSpec, ProviderUnavailable } from '@tasuki/run-contracts';
import { failure } from './backend.ts';
import type { Pass, ProviderGate } from './provider-gate.ts';

/** An agent's way of working on one call, here or on a worker. */
export interface Labour {
  /** Works until the call has a result or the provider a setback. `served` tells that the provider has answered. */
  run(served: () => void, cancel?: AbortSignal): Promise<AgentResult | ProviderUnavailable>;
}

/** How often a request may fail although the provider has served others since its last failure. */
const LONE_FAILURES = 2;

/** One agent's standing with its provider during one call, which outlasts any wait at the gate. */
export class Candidate {
  readonly agent: AgentSpec;
  readonly provider: string;
  readonly gate: ProviderGate;
  readonly #labour: Labour;
  #pass: Pass | undefined;
  #setbacks = 0;
  #loneFailures = 0;
  #servedCountAtFailure = Infinity;

  constructor({ agent, provider, gate }: Pick<Candidate, 'agent' | 'provider' | 'gate'>, labour: Labour) {
    this.agent = agent;
    this.provider = provider;
    this.gate = gate;
    this.#labour = labour;
  }

  /** Since the provider last served this call. */
  get setbacks(): number {
    return this.#setbacks;
  }

  /** Works until the call has a result or the provider a setback, and gives the pass back. */
  async work(pass: Pass, cancel?: AbortSignal): Promise<AgentResult | ProviderUnavailable> {
    let end: AgentResult | ProviderUnavailable | undefined;
    this.#pass = pass;
    try {
      end = cancel?.aborted ? { status: 'cancelled' } : await this.#labour.run(this.#served, cancel);
      if (end.status === 'setback') end = this.#judgeSetback(end);
      return end;
    } finally {
      pass.leave(end?.status === 'setback' ? end : undefined);
    }
  }

  readonly #served = (): void => {
    this.#setbacks = 0;
    this.#loneFailures = 0;
    this.#servedCountAtFailure = Infinity;
    this.#pass?.served();
  };

  #judgeSetback(setback: ProviderUnavailable): AgentResult | ProviderUnavailable {
    this.#setbacks++;
    if (setback.cause !== 'server_error') return setback;
    if (this.gate.servedCount > this.#servedCountAtFailure) this.#loneFailures++;
    this.#servedCountAtFailure = this.gate.servedCount;
    if (this.#loneFailures < LONE_FAILURES) return setback;
    const message = `${this.provider} keeps failing this request while it serves others: ${setback.message}`;
    return failure('request_rejected', message);
  }
}
