import type { TaskOutcome } from '@tasuki/run-contracts';
import type { NewScheduleEvent } from '@tasuki/run-store';
import type { TaskRecord } from './fold.ts';

// What the runner writes into a task's events, and reads back from them.

const CLAIM_MESSAGE = 'auto-run';

export interface RunnerClaim {
  /** The run that was the task's latest when it was claimed. It must not be resumed. */
  supersedes?: string;
  /** The executor that the command line named, which a resume keeps. */
  picked_executor?: string;
}

export function claimEvent(taskId: string, by: string, claim: RunnerClaim): NewScheduleEvent {
  const given = Object.entries(claim).filter(([, value]) => value !== undefined);
  return {
    type: 'claim',
    task_id: taskId,
    by,
    msg: CLAIM_MESSAGE,
    meta: given.length > 0 ? Object.fromEntries(given) : undefined,
  };
}

/** `undefined` for a task that a person has claimed, or no one. */
export function runnerClaimOf({ claim }: TaskRecord): RunnerClaim | undefined {
  if (claim?.msg !== CLAIM_MESSAGE) return undefined;
  return { supersedes: textOf(claim.meta?.supersedes), picked_executor: textOf(claim.meta?.picked_executor) };
}

/** An interrupted task stays `doing`, so it gets no event. */
export function outcomeEvents(outcome: TaskOutcome, by: string, taskHash: string): NewScheduleEvent[] {
  const about = { task_id: outcome.taskId, by, run_id: outcome.runId };
  if (outcome.status === 'done') {
    return [
      {
        ...about,
        type: 'complete',
        msg: 'auto-complete',
        refs: { commit: outcome.commit },
        meta: { task_hash: taskHash },
      },
    ];
  }
  if (outcome.status !== 'blocked' && outcome.status !== 'deferred') return [];
  const pipeline = { pipeline_stage: outcome.stage, pipeline_run_id: outcome.runId };
  const cause =
    outcome.status === 'blocked'
      ? { limit_deferred: 'false', block_cause: outcome.cause }
      : {
          limit_deferred: 'true',
          limit_retryable: 'true',
          limit_auto_resume: 'true',
          limit_provider: outcome.provider,
          // With no reset known, the next try is the probe.
          limit_resume_at: new Date(outcome.resetsAt ?? Date.now()).toISOString(),
        };
  return [{ ...about, type: 'block', msg: outcome.reason, meta: { ...cause, ...pipeline } }];
}

/** When a task that a limit deferred may go on, in epoch ms. */
export function resumeTimeOf({ state, lastMove }: TaskRecord): number | undefined {
  const meta = lastMove?.meta;
  if (state !== 'blocked' || meta?.limit_auto_resume !== 'true' || meta.limit_retryable !== 'true')
    return undefined;
  return Date.parse(textOf(meta.limit_resume_at) ?? '') || undefined;
}

/** Its work is checked, and only the user's checkout was in the way. A new try costs nothing. */
export function waitsToLand({ state, lastMove }: TaskRecord): boolean {
  return state === 'blocked' && lastMove?.meta?.block_cause === 'checkout';
}

export function completedHashOf({ lastMove }: TaskRecord): string | undefined {
  return textOf(lastMove?.meta?.task_hash);
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
