import type { TaskOutcome } from '@tasuki/run-contracts';
import { singleLine } from '@tasuki/run-system';

export interface ItemResult {
  id: string;
  /** `stopped`: the runner was told to stop, and the next run takes the item up. */
  result: 'success' | 'failure' | 'skipped' | 'stopped';
  /** The move that this run ended with. */
  transition: 'review' | 'waiting' | 'none';
  /** `off`: an in-place run that was not asked to commit. */
  commit: 'committed' | 'no-changes' | 'incomplete' | 'off' | 'skipped';
  sha?: string;
  reason?: string;
  /** Whether `--resume` can take up what the run has left. */
  resumable?: boolean;
  /** Absent when the pipeline was not started. */
  outcome?: TaskOutcome;
}

const LONGEST_REASON = 200;

export function notRun(id: string, result: ItemResult['result'], reason?: string): ItemResult {
  return { id, result, transition: 'none', commit: 'skipped', reason };
}

export function describeFailure(outcome: Exclude<TaskOutcome, { status: 'done' | 'interrupted' }>): string {
  if (outcome.status === 'deferred') return outcome.on === 'limit' ? 'rate limit reached' : outcome.reason;
  if (outcome.stage === 'prepare') return `checkpoint failed: ${outcome.reason}`;
  return outcome.stage === 'integrate' ? `integrate failed: ${outcome.reason}` : outcome.reason;
}

/** Fit for a cell of any table that shows the item, whoever renders it. */
export function waitingReason(text: string): string {
  const characters = Array.from(singleLine(text).replaceAll('|', '/'));
  return characters.slice(0, LONGEST_REASON).join('') + (characters.length > LONGEST_REASON ? '…' : '');
}
