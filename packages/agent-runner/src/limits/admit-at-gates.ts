import type { AgentCall } from '@tasuki/run-contracts';
import type { Admission, Admit } from './admission.ts';
import type { Candidate } from './candidate.ts';
import type { GateClosure, Place } from './provider-gate.ts';

/** Timers do not count time in which the machine slept, so the clock is read again this often. */
const LONGEST_WAIT_MS = 60_000;
/** A call lets those that were turned away less often probe first, as the fault may lie in its request. */
const HANDICAP_MS = 10;

/** Waits for a place with the first candidate whose provider is neither down nor at a limit. */
export function admitAtGates(candidates: readonly Candidate[], call: AgentCall): Admit {
  return (last) => admit(candidates, last?.candidate ?? candidates[0], call);
}

async function admit(
  candidates: readonly Candidate[],
  previous: Candidate | undefined,
  call: AgentCall,
): Promise<Admission> {
  let announced: GateClosure | undefined;
  while (!call.signal?.aborted) {
    const now = Date.now();
    const entry = enterFirstOpen(candidates);
    if (entry?.place) {
      const reason = previous?.gate.closure?.message ?? 'it is available again';
      return { status: 'admitted', candidate: entry.candidate, place: entry.place, reason };
    }
    const { gate } = entry?.candidate ?? soonestToOpen(candidates);
    const { provider } = gate;
    const closure = entry ? undefined : gate.closure;
    const message = closure?.message ?? `Every place at ${provider} was taken`;
    const limited = { status: 'limited', provider, message, resetsAt: closure?.resetsAt } as const;
    if (
      call.stopWaiting?.aborted ||
      (closure && (call.waitOnLimit === false || haveWaitedEnough(candidates)))
    )
      return limited;
    if (closure && closure !== announced) {
      call.onEvent?.({ type: 'agent_waiting', provider, message, until: closure.probeAt });
      announced = closure;
    }
    const waitMs = Math.min(LONGEST_WAIT_MS, ...candidates.map((candidate) => timeToProbe(candidate, now)));
    const change = nextChange(candidates, [call.signal, call.stopWaiting], waitMs);
    // The slot comes before the place. In the other order, two calls could each hold what the other waits for.
    if (!closure || !call.withoutSlot) await change;
    else if (!(await call.withoutSlot(change)) && !call.signal?.aborted) return limited;
  }
  return { status: 'cancelled' };
}

/** A provider that is merely busy is waited for, and gives no place yet. */
function enterFirstOpen(
  candidates: readonly Candidate[],
): { candidate: Candidate; place?: Place } | undefined {
  for (const candidate of candidates) {
    const entry = candidate.gate.enter(candidate.agent.concurrency);
    if (entry !== 'closed') return { candidate, place: entry === 'full' ? undefined : entry };
  }
  return undefined;
}

function soonestToOpen(candidates: readonly Candidate[]): Candidate {
  const opensAt = ({ gate }: Candidate): number => gate.closure?.probeAt ?? 0;
  return candidates.reduce((soonest, next) => (opensAt(next) < opensAt(soonest) ? next : soonest));
}

function haveWaitedEnough(candidates: readonly Candidate[]): boolean {
  return candidates.every(({ gate }) => !gate.probing && Date.now() >= (gate.closure?.giveUpAt ?? Infinity));
}

function nextChange(
  candidates: readonly Candidate[],
  signals: (AbortSignal | undefined)[],
  waitMs: number,
): Promise<void> {
  // The listener that was told of the wait may have ended it already.
  if (signals.some((signal) => signal?.aborted)) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      for (const unwatch of watches) unwatch();
      for (const signal of signals) signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, waitMs);
    const watches = candidates.map(({ gate }) => gate.watch(wake));
    for (const signal of signals) signal?.addEventListener('abort', wake);
  });
}

/** A probe that is already due lacks a place or is under way, and the gate tells when that changes. */
function timeToProbe({ gate, misses }: Candidate, now: number): number {
  if (!gate.closure || gate.closure.probeAt <= now) return Infinity;
  return gate.closure.probeAt - now + HANDICAP_MS * (1 + misses);
}
