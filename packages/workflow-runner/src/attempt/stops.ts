import type { RunSupervisor } from '@tasuki/pipeline-runner/supervisor';
import { toProblem, type AgentResult, type CallFailure, type Problem } from '@tasuki/run-contracts';

export type PauseCause = 'limit' | 'cost' | 'question';

/** Why an attempt ends before its script does. */
export type Stop =
  | { status: 'paused'; cause: PauseCause; problem: Problem; resetsAt?: number }
  | { status: 'failed'; problem: Problem }
  | { status: 'cancelled' };

export function stopForError(error: unknown): Stop {
  return { status: 'failed', problem: toProblem(error) };
}

/** What becomes of a call that would start an agent now, if a cap forbids that. */
export function refusalBy({ spentCap }: RunSupervisor): { failure: CallFailure } | Stop | undefined {
  if (!spentCap) return undefined;
  const { limit, message } = spentCap;
  return limit === 'budget'
    ? { failure: { kind: 'budget', message: `${message}. To go on, resume with a higher --budget.` } }
    : { status: 'paused', cause: 'cost', problem: { message, hint: 'Resume with a higher --max-cost.' } };
}

/** These outcomes say nothing about the call itself, so they never reach the script. */
export function stopForOutcome(outcome: Exclude<AgentResult, { status: 'answered' | 'failed' }>): Stop {
  switch (outcome.status) {
    case 'limited': {
      const problem = { message: `${outcome.provider} is not taking calls: ${outcome.message}` };
      return { status: 'paused', cause: 'limit', problem, resetsAt: outcome.resetsAt };
    }
    case 'unusable':
      return { status: 'failed', problem: { message: outcome.message, hint: outcome.hint } };
    case 'cancelled':
      return { status: 'cancelled' };
  }
}
