import { wasInterrupted } from '@tasuki/repo-integration';
import { describeProblem, isTasukiError, toProblem, type Objection } from '@tasuki/run-contracts';
import { asStorageFault } from '@tasuki/run-system';

export const INTERRUPTED: Objection = { kind: 'wait', on: 'runner', reason: 'the runner was told to stop' };

/** No task can go on until the user acts. */
export function halted(reason: string, hint: string | undefined): Objection {
  return { kind: 'wait', on: 'environment', reason, hint };
}

export function verdictOfError(error: unknown, signal: AbortSignal | undefined): Objection {
  if (signal?.aborted || wasInterrupted(error)) return INTERRUPTED;
  // The task is not at fault, and the next one would fare no better.
  const fault = isTasukiError(error) && error.code === 'no_worker' ? error : asStorageFault(error);
  if (fault) return halted(describeProblem(fault), fault.hint);
  const problem = toProblem(error);
  return { kind: 'block', problem: { cause: 'error', reason: describeProblem(problem), hint: problem.hint } };
}
