import type { ProviderUnavailable } from '@tasuki/run-contracts';
import type { Timing } from './timing.ts';

export interface GateClosure extends ProviderUnavailable {
  /** When one call may try the provider again. */
  probeAt: number;
  /** When calls stop waiting. Never, while a reset is known. */
  giveUpAt: number;
}

/** A place at the provider. Its holder must `leave`. */
export interface Place {
  served(): void;
  leave(unavailable?: ProviderUnavailable): void;
}

const LONGEST_PROBE_PAUSE_MS = 5 * 60_000;

/** What all calls to one provider share: its places, and the news that it is down or at a limit. */
export class ProviderGate {
  readonly provider: string;
  readonly #timing: Timing;
  readonly #watchers = new Set<() => void>();
  #places = Infinity;
  #taken = 0;
  #closure: GateClosure | undefined;
  #probe: Place | undefined;
  #failedProbes = 0;
  #servedCount = 0;

  constructor(provider: string, timing: Timing) {
    this.provider = provider;
    this.#timing = timing;
  }

  get closure(): GateClosure | undefined {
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
  enter(concurrency = Infinity): Place | 'closed' | 'full' {
    this.#places = Math.min(this.#places, concurrency);
    if (this.#closure && (this.#probe || Date.now() < this.#closure.probeAt)) return 'closed';
    if (this.#taken >= this.#places) return 'full';
    this.#taken++;
    const place: Place = {
      served: () => this.#served(place),
      leave: (unavailable) => this.#leave(place, unavailable),
    };
    if (this.#closure) this.#probe = place;
    return place;
  }

  /** Calls `watcher` whenever `enter` may have a new answer. Gives the way to stop. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => this.#watchers.delete(watcher);
  }

  #served(place: Place): void {
    this.#servedCount++;
    // A request that began before a limit may well end after it, so only a probe shows that it is over.
    if (!this.#closure || (this.#closure.cause === 'limit' && place !== this.#probe)) return;
    this.#closure = undefined;
    this.#probe = undefined;
    this.#failedProbes = 0;
    this.#notify();
  }

  #leave(place: Place, unavailable?: ProviderUnavailable): void {
    const probed = place === this.#probe;
    this.#taken--;
    if (probed) this.#probe = undefined;
    if (unavailable && probed) this.#failedProbes++;
    // Calls that were under way when the gate closed bring no news, unless they know of a later reset.
    if (unavailable && (!this.#closure || probed || (unavailable.resetsAt ?? 0) > this.#closure.probeAt)) {
      this.#close(unavailable);
    }
    this.#notify();
  }

  #close(unavailable: ProviderUnavailable): void {
    const now = Date.now();
    if (unavailable.resetsAt !== undefined && unavailable.resetsAt > now) {
      this.#closure = { ...unavailable, probeAt: unavailable.resetsAt, giveUpAt: Infinity };
      return;
    }
    const { probeMs, limitPatienceMs, outagePatienceMs } = this.#timing;
    const patienceMs = unavailable.cause === 'limit' ? limitPatienceMs : outagePatienceMs;
    this.#closure = {
      ...unavailable,
      resetsAt: undefined,
      probeAt: now + Math.min(probeMs * 2 ** this.#failedProbes, LONGEST_PROBE_PAUSE_MS),
      giveUpAt: Math.min(this.#closure?.giveUpAt ?? Infinity, now + patienceMs),
    };
  }

  #notify(): void {
    for (const watcher of this.#watchers) watcher();
  }
}
