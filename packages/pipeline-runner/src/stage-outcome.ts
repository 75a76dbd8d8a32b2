import { wasInterrupted } from '@tasuki/repo-integration';
import {
  describeProblem,
  isTasukiError,
  toProblem,
  type LimitDetails,
  type BlockReason,
} from '@tasuki/run-contracts';
import { asStorageFault } from '@tasuki/run-system';

/** A stage's end, with what the caller is told of a pause. */
export type StageOutcome =
  | { status: 'succeeded' }
  | { status: 'failed' | 'rejected'; obstacle: BlockReason }
  | { status: 'rate_limited'; provider: string; reason: string; resetsAt?: number; limit?: LimitDetails }
  /** With `halt`, no task can go on until the user acts. */
  | { status: 'stopped'; halt?: { reason: string; hint: string } };

export function outcomeOf(obstacle: BlockReason | undefined): StageOutcome {
  return obstacle ? { status: 'failed', obstacle } : { status: 'succeeded' };
}

export function outcomeOfError(error: unknown, signal: AbortSignal | undefined): StageOutcome {
  if (signal?.aborted || wasInterrupted(error)) return { status: 'stopped' };
  // The task is not at fault, and the next one would fare no better.
  const fault = isTasukiError(error) && error.code === 'no_worker' ? error : asStorageFault(error);
  if (fault) return { status: 'stopped', halt: { reason: describeProblem(fault), hint: fault.hint ?? '' } };
  const problem = toProblem(error);
  return outcomeOf({ cause: 'error', reason: describeProblem(problem), hint: problem.hint });
}
