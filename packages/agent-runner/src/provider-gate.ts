import type { ProviderUnavailable } from '@tasuki/run-contracts';
import type { Timing } from './agent-call.ts';

export interface Closure extends ProviderUnavailable {
  /** When one call may try the provider again. */
  probeAt: number;
  /** When calls stop waiting. Never, while a reset is known. */
  giveUpAt: number;
}

/** A place at the provider. Its holder must `leave`. */
export interface Pass {
  served(): void;
  leave(setback?: ProviderUnavailable): void;
}

const LONGEST_PROBE_PAUSE_MS = 5 * 60_000;

/** What all calls to one provider share: its places, and the news that it is down or at a limit. */
export class ProviderGate {
  readonly #timing: Timing;
  readonly #watchers = new Set<() => void>();
  #places = Infinity;
  #taken = 0;
  #closure: Closure | undefined;
  #probe: Pass | undefined;
  #failedProbes = 0;
  #servedCount = 0;

  constructor(timing: Timing) {
    this.#timing = timing;
  }

  get closure(): Closure | undefined {
    return this.#closure;
  }

  get probing(): boolean {
    return this.#probe !== undefined;
  }

  /** Grows whenever the provider answers a request. */
  get servedCount(): number {
    return this.#servedCount;
  }

  /** Where agents of one provider differ on its concurrency, the lowest holds. */
  enter(concurrency = Infinity): Pass | 'closed' | 'full' {
    this.#places = Math.min(this.#places, concurrency);
    if (this.#closure && (this.#probe || Date.now() < this.#closure.probeAt)) return 'closed';
    if (this.#taken >= this.#places) return 'full';
    this.#taken++;
    const pass: Pass = { served: () => this.#served(pass), leave: (setback) => this.#leave(pass, setback) };
    if (this.#closure) this.#probe = pass;
    return pass;
  }

  /** Calls `watcher` whenever `enter` may have a new answer. Gives the way to stop. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  #served(pass: Pass): void {
    this.#servedCount++;
    // A request that began before a limit may well end after it, so only a probe shows that it is over.
    if (!this.#closure || (this.#closure.cause === 'limit' && pass !== this.#probe)) return;
    this.#closure = undefined;
    this.#probe = undefined;
    this.#failedProbes = 0;
    this.#notify();
  }

  #leave(pass: Pass, setback?: ProviderUnavailable): void {
    const probed = pass === this.#probe;
    this.#taken--;
    if (probed) this.#probe = undefined;
    if (setback && probed) this.#failedProbes++;
    // Calls that were under way when the gate closed bring no news, unless they know of a later reset.
    if (setback && (!this.#closure || probed || (setback.resetsAt ?? 0) > this.#closure.probeAt)) {
      this.#close(setback);
    }
    this.#notify();
  }

  #close(setback: ProviderUnavailable): void {
    const now = Date.now();
    if (setback.resetsAt !== undefined && setback.resetsAt > now) {
      this.#closure = { ...setback, probeAt: setback.resetsAt, giveUpAt: Infinity };
      return;
    }
    const { probeMs, limitPatienceMs, outagePatienceMs } = this.#timing;
    const patienceMs = setback.cause === 'limit' ? limitPatienceMs : outagePatienceMs;
    this.#closure = {
      ...setback,
      resetsAt: undefined,
      probeAt: now + Math.min(probeMs * 2 ** this.#failedProbes, LONGEST_PROBE_PAUSE_MS),
      giveUpAt: Math.min(this.#closure?.giveUpAt ?? Infinity, now + patienceMs),
    };
  }

  #notify(): void {
    for (const watcher of this.#watchers) watcher();
  }
}
