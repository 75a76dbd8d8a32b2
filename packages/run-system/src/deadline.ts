const TICK_MS = 250;
const REASON = 'TimeoutError';

/**
 * A time limit that counts only the time in which this process runs: not the time for which it is
 * stopped, as by Ctrl-Z, or for which the machine sleeps.
 */
export class Deadline {
  readonly #passed = new AbortController();
  #leftMs: number;
  #timer: NodeJS.Timeout | undefined;
  #since = 0;
  #stepMs = 0;

  constructor(ms: number) {
    this.#leftMs = ms;
    this.#wait();
  }

  get signal(): AbortSignal {
    return this.#passed.signal;
  }

  get leftMs(): number {
    // A tick that is far too late has not been running.
    const sinceTick = this.#timer ? Math.min(performance.now() - this.#since, 2 * this.#stepMs) : 0;
    return Math.max(0, this.#leftMs - sinceTick);
  }

  /** Stops the count for good. */
  clear(): void {
    this.#leftMs = this.leftMs;
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #wait(): void {
    this.#since = performance.now();
    this.#stepMs = Math.min(this.#leftMs, TICK_MS);
    this.#timer = setTimeout(() => {
      this.#leftMs = Math.min(this.leftMs, Math.max(0, this.#leftMs - this.#stepMs));
      if (this.#leftMs > 0) this.#wait();
      // Timers run before the news of a program's exit is read.
      else setImmediate(() => this.#pass());
    }, this.#stepMs);
  }

  #pass(): void {
    if (this.#timer) this.#passed.abort(new DOMException('The time is up', REASON));
  }
}

/** Whether a deadline, and no request to stop, has aborted the signal. */
export function isOutOfTime(signal: AbortSignal): boolean {
  return signal.reason instanceof DOMException && signal.reason.name === REASON;
}
