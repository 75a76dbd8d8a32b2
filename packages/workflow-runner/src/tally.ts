import type { CallFailure, CallRef, EventListener } from '@tasuki/run-contracts';

export interface CallCounts {
  /** Ran to their end in this attempt, whether they answered or failed. */
  live: number;
  cached: number;
  /** Gave the script no answer. */
  failed: number;
}

export type FailedCall = Omit<CallRef, 'callId'> & Omit<CallFailure, 'raw'> & { logPath?: string };

export interface CallEnding {
  /** `refused`: no agent was started. */
  source: 'live' | 'journal' | 'refused';
  failure?: CallFailure;
  durationMs?: number;
  logPath?: string;
}

/** Every `agent()` call ends here, so that the progress, the counts and the report agree. */
export class Tally {
  readonly counts: CallCounts = { live: 0, cached: 0, failed: 0 };
  readonly failures: FailedCall[] = [];
  readonly #emit: EventListener;

  constructor(emit: EventListener) {
    this.#emit = emit;
  }

  add(call: CallRef, { source, failure, durationMs, logPath }: CallEnding): void {
    if (source === 'live') this.counts.live++;
    if (source === 'journal' && !failure) this.counts.cached++;
    if (failure) {
      this.counts.failed++;
      this.failures.push({
        label: call.label,
        phase: call.phase,
        kind: failure.kind,
        message: failure.message,
        logPath,
      });
    }
    const answered = source === 'live' ? 'done' : 'cached';
    this.#emit({
      type: 'call_ended',
      ...call,
      state: failure ? 'failed' : answered,
      message: failure?.message,
      durationMs,
    });
  }
}
