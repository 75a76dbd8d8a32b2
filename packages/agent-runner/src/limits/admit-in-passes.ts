import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentCall, LimitPolicy } from '@tasuki/run-contracts';
import type { Admission, Admit } from './admission.ts';
import type { Candidate } from './candidate.ts';
import type { Place } from './provider-gate.ts';

/** Under a policy a limit is one agent's, so it closes no gate for the others of its provider. */
const UNGATED: Place = { served: () => {}, leave: () => {} };

/** Follows a project's own policy: each candidate in turn, and all again after a pause. */
export function admitInPasses(
  candidates: readonly Candidate[],
  call: AgentCall,
  { retry }: LimitPolicy,
): Admit {
  let passes = 0;
  const admit = (index: number, reason: string): Admission => {
    const candidate = candidates[index];
    return candidate ? { status: 'admitted', candidate, place: UNGATED, reason } : { status: 'cancelled' };
  };
  return async (last) => {
    if (!last) return admit(0, 'it is the first');
    const [{ provider }, { message, resetsAt, limit }] = [last.candidate.gate, last.end];
    const next = candidates.indexOf(last.candidate) + 1;
    if (next < candidates.length) return admit(next, message);

    const limited = { status: 'limited', provider, message, resetsAt, limit } as const;
    const outlastsAnyPause = limit?.kind === 'session_limit' || limit?.kind === 'quota_exhausted';
    if (!retry || ++passes >= retry.passes || outlastsAnyPause) return limited;
    const waitMs = Math.min(retry.firstWaitMs * retry.multiplier ** (passes - 1), retry.longestWaitMs);
    call.onEvent?.({ type: 'agent_waiting', provider, message, until: Date.now() + waitMs });
    const signal = AbortSignal.any([call.signal, call.stopWaiting].filter((one) => one !== undefined));
    const pause = sleep(waitMs, undefined, { signal }).catch(() => {});
    await (call.withoutSlot?.(pause) ?? pause);
    if (call.signal?.aborted) return { status: 'cancelled' };
    return signal.aborted ? limited : admit(0, 'it is tried again');
  };
}
