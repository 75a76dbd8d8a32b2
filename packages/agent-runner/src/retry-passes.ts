import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentCall, AgentResult, LimitPolicy } from '@tasuki/run-contracts';
import type { CallRecord } from './call-record.ts';
import type { Candidate } from './candidate.ts';
import type { Pass } from './provider-gate.ts';

/** Under a policy a limit is one agent's, so it closes no gate for the others of its provider. */
const UNGATED: Pass = { served: () => {}, leave: () => {} };

/** Follows a project's own policy: tries each candidate in turn, and all again after a pause. */
export async function runPasses(
  candidates: readonly Candidate[],
  { retry }: LimitPolicy,
  call: AgentCall,
  record: CallRecord,
): Promise<AgentResult> {
  for (let pass = 1; ; pass++) {
    const result = await runPass(candidates, call, record);
    if (result.status !== 'limited' || !retry || pass >= retry.passes) return result;
    // These outlast any pause.
    if (result.limit?.kind === 'session_limit' || result.limit?.kind === 'quota_exhausted') return result;
    const waitMs = Math.min(retry.firstWaitMs * retry.multiplier ** (pass - 1), retry.longestWaitMs);
    call.onEvent?.({
      type: 'agent_waiting',
      provider: result.provider,
      message: result.message,
      until: Date.now() + waitMs,
    });
    const signal = AbortSignal.any([call.signal, call.stopWaiting].filter((one) => one !== undefined));
    await sleep(waitMs, undefined, { signal }).catch(() => {});
    if (signal.aborted) return call.signal?.aborted ? { status: 'cancelled' } : result;
  }
}

async function runPass(
  candidates: readonly Candidate[],
  call: AgentCall,
  record: CallRecord,
): Promise<AgentResult> {
  let result: AgentResult = { status: 'cancelled' };
  for (const candidate of candidates) {
    record.turnedTo(candidate.agent, 'message' in result ? result.message : 'it is tried again');
    const end = await candidate.work(UNGATED, call.signal);
    if (end.status !== 'setback') return end;
    const { cause, message, resetsAt, limit } = end;
    record.note(`${cause}: ${message}`);
    result = { status: 'limited', provider: candidate.provider, message, resetsAt, limit };
  }
  return result;
}
