import type { Verdict } from '@tasuki/run-contracts';
import type { Fact } from '@tasuki/run-state-machine';
import type { Attempt } from '../loop/attempt.ts';
import { verdictOfError } from '../loop/waits.ts';

export interface StepResult {
  verdict: Verdict;
  /** They reach the disk together with the verdict. */
  facts?: readonly Fact[];
}

/** Each step can be run again after a kill at any point. Never rejects. */
export async function runStep(
  step: (attempt: Attempt) => Promise<StepResult>,
  attempt: Attempt,
): Promise<StepResult> {
  const { signal, folder } = attempt;
  const result = await step(attempt).catch((error: unknown): StepResult => ({
    verdict: verdictOfError(error, signal),
  }));
  const { verdict } = result;
  const hasFailed = verdict.kind === 'revise' || (verdict.kind === 'block' && !verdict.workAtFault);
  // An agent, a check or a hook that fails on a full disk says nothing about the work.
  const shortage = hasFailed && folder.reserve.shortage();
  return shortage ? { ...result, verdict: verdictOfError(shortage, signal) } : result;
}
