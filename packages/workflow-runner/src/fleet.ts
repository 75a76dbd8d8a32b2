import { setMaxListeners } from 'node:events';
import type { SettledRecord } from '@tasuki/run-contracts';
import type { JournalWriter } from '@tasuki/run-store';
import pLimit, { type LimitFunction } from 'p-limit';
import TinyQueue from 'tinyqueue';
import type { AgentWork } from './agent-request.ts';
import type { Delivery, LiveCall } from './deliveries.ts';
import type { LiveWork } from './script-driver.ts';
import type { Spending } from './spending.ts';
import { stopForError, type Stop } from './stops.ts';

export type Settlement = Pick<SettledRecord, 'value' | 'failure' | 'agent' | 'durationMs'>;

export interface FleetSignals {
  signal: AbortSignal;
  stopWaiting: AbortSignal;
}

export interface FleetParts {
  concurrency: number;
  journal: JournalWriter;
  spending: Spending;
  callAgent: (call: LiveCall, work: AgentWork, signals: FleetSignals) => Promise<Settlement | Stop>;
  onSettled: (delivery: Delivery) => void;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Runs the live calls. After a stop nothing new starts, while agents that are at work finish and
 * are journaled, since they have been paid for.
 */
export class Fleet implements LiveWork {
  /** The first reason to stop, if there has been one. */
  stop: Stop | undefined;
  readonly #parts: FleetParts;
  readonly #slots: LimitFunction;
  readonly #cancelling = new AbortController();
  readonly #stopping = new AbortController();
  readonly #running = new Set<Promise<void>>();
  readonly #timers = new Map<number, NodeJS.Timeout>();
  readonly #ready = new TinyQueue<Delivery & { order: number }>([], (a, b) => a.order - b.order);
  /** Nothing starts until the replay has run out, in case the script ends without it. */
  readonly #held = new Map<number, LiveCall>();
  #settledCount = 0;
  #wake: (() => void) | undefined;

  constructor(parts: FleetParts) {
    this.#parts = parts;
    this.#slots = pLimit(parts.concurrency);
    setMaxListeners(0, this.#cancelling.signal, this.#stopping.signal);
  }

  add(call: LiveCall): void {
    this.#held.set(call.requestId, call);
  }

  clearTimer(requestId: number): void {
    if (this.#held.get(requestId)?.work.kind === 'timer') this.#held.delete(requestId);
    clearTimeout(this.#timers.get(requestId));
    this.#timers.delete(requestId);
  }

  async next(): Promise<Delivery | undefined> {
    if (!this.stop) this.#held.forEach((call) => this.#start(call));
    this.#held.clear();
    while (this.#ready.length === 0 && this.#running.size + this.#timers.size > 0) {
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
    return this.#ready.pop();
  }

  /** Ends the agents that are at work too, and resolves when they have gone. */
  async cancel(): Promise<void> {
    this.#stopFor({ status: 'cancelled' });
    this.#cancelling.abort();
    await Promise.all(this.#running);
  }

  #start(call: LiveCall): void {
    const { work, requestId } = call;
    if (work.kind === 'agent') this.#track(this.#runAgent(call, work));
    if (work.kind === 'diff') this.#track(this.#settle(call, {}));
    if (work.kind === 'timer') {
      const fire = (): void => {
        this.#timers.delete(requestId);
        this.#track(this.#settle(call, {}));
      };
      this.#timers.set(requestId, setTimeout(fire, Math.min(work.ms, LONGEST_TIMER_MS)));
    }
  }

  #runAgent(call: LiveCall, work: AgentWork): Promise<void> {
    const { spending, callAgent } = this.#parts;
    const signals = { signal: this.#cancelling.signal, stopWaiting: this.#stopping.signal };
    // The slot is held until the result is on disk, so that a failing disk stops further spending.
    return this.#slots(() =>
      this.#guard(async () => {
        if (this.stop) return;
        const failure = spending.overBudget();
        const end = failure ? { failure } : (spending.overCost() ?? (await callAgent(call, work, signals)));
        if ('status' in end) this.#stopFor(end);
        else await this.#settle(call, end);
      }),
    );
  }

  async #settle(call: LiveCall, settlement: Settlement): Promise<void> {
    const { journal, spending, onSettled } = this.#parts;
    const at = new Date().toISOString();
    const settled: SettledRecord = {
      type: 'settled',
      id: call.issued.id,
      at,
      ...settlement,
      spent: spending.total.outputTokens,
    };
    const order = this.#settledCount++;
    journal.append(settled);
    await journal.commit();
    onSettled({ call, settled });
    this.#ready.push({ call, settled, order });
  }

  #track(work: Promise<void>): void {
    const tracked = this.#guard(() => work).then(() => {
      this.#running.delete(tracked);
      this.#wake?.();
    });
    this.#running.add(tracked);
  }

  #guard(work: () => Promise<void>): Promise<void> {
    return work().catch((error: unknown) => this.#stopFor(stopForError(error)));
  }

  #stopFor(stop: Stop): void {
    this.stop ??= stop;
    this.#stopping.abort();
    // A script's own timeout must not fire because the run is pausing.
    this.#timers.forEach((timer) => clearTimeout(timer));
    this.#timers.clear();
    this.#wake?.();
  }
}
