import type { BlockReason, Checkpoint, StageRecord } from '@tasuki/run-contracts';
import { currentObstacle, nextStage, setbackOf, type WorkStage } from './next-stage.ts';
import { normalizeCheckpoint } from './normalize-checkpoint.ts';

export type StageEnd =
  | { status: 'succeeded' }
  | { status: 'failed'; obstacle: BlockReason }
  /** The executor's work is not acceptable, whichever stage found that out. */
  | { status: 'rejected'; obstacle: BlockReason }
  | { status: 'rate_limited' }
  /** Cut short through no fault of the task. */
  | { status: 'stopped' };

const LONGEST_BRIEFING = 3;
const AGENT_STAGES: readonly WorkStage[] = ['executor', 'reporter'];

/** Readies a loaded checkpoint for another attempt. A blocked task gets its stage and its repairs back. */
export function resumeCheckpoint(loaded: Checkpoint, requestedResumeFrom?: 'executor'): Checkpoint {
  const checkpoint = normalizeCheckpoint(loaded);
  const stage = nextStage(checkpoint, requestedResumeFrom);
  if (stage === 'done' || (!requestedResumeFrom && !currentObstacle(checkpoint))) return checkpoint;
  // A report on failed checks says nothing of the work that will pass them.
  const stale: WorkStage[] = stage === 'parent_validation' ? ['reporter'] : [];
  const asked: WorkStage[] = requestedResumeFrom ? [requestedResumeFrom] : [];
  const reopened = reopenStages(checkpoint, [stage, ...stale, ...asked]);
  // Were repairs given back for a failed report on failed checks, the executor would be next.
  return stage === 'reporter' ? reopened : { ...reopened, repairs: { ...checkpoint.repairs, used: 0 } };
}

/** Marks stages as still to do. Their counts are kept. */
export function reopenStages(checkpoint: Checkpoint, stages: readonly WorkStage[]): Checkpoint {
  return stages.reduce((current, stage) => withStage(current, stage, { status: 'pending' }), checkpoint);
}

export function beginStage(checkpoint: Checkpoint, stage: WorkStage, now: string): Checkpoint {
  const attempts = (checkpoint.stages[stage]?.attempts ?? 0) + (AGENT_STAGES.includes(stage) ? 0 : 1);
  return withStage(withoutEarlierProduct(checkpoint, stage), stage, {
    status: 'running',
    attempts,
    startedAt: now,
    completedAt: undefined,
    obstacle: undefined,
  });
}

export function endStage(checkpoint: Checkpoint, stage: WorkStage, end: StageEnd, now: string): Checkpoint {
  switch (end.status) {
    case 'succeeded':
      return withStage(stage === 'executor' ? { ...checkpoint, briefing: [] } : checkpoint, stage, {
        status: 'succeeded',
        completedAt: now,
      });
    case 'failed':
      return withStage(checkpoint, stage, { status: 'failed', obstacle: end.obstacle, completedAt: now });
    case 'rejected':
      return withStage(reopenStages(checkpoint, [stage]), 'executor', {
        status: 'blocked',
        obstacle: end.obstacle,
        completedAt: now,
      });
    case 'rate_limited':
      return withStage(checkpoint, stage, { status: 'rate_limited', completedAt: now });
    case 'stopped':
      return reopenStages(checkpoint, [stage]);
  }
}

/** Counts an agent call against its stage. */
export function recordLaunches(
  checkpoint: Checkpoint,
  stage: 'executor' | 'reporter',
  { agent, launches }: { agent: string; launches: number },
): Checkpoint {
  const attempts = (checkpoint.stages[stage]?.attempts ?? 0) + launches;
  return withStage(checkpoint, stage, { actor: agent, attempts });
}

/** An old product must not pass for proof that the new try has ended. */
function withoutEarlierProduct(checkpoint: Checkpoint, stage: WorkStage): Checkpoint {
  if (stage === 'reporter') return { ...checkpoint, report: undefined };
  if (stage !== 'executor') return checkpoint;
  const { stages, repairs, briefing, remote } = checkpoint;
  // An executor that is still with a worker has had its prompt, and takes over from nobody.
  const isRejoined = remote?.ticket?.open === true && remote.ticket.call === 'executor';
  const isRepair = stages.executor.status === 'succeeded';
  const news = [setbackOf(checkpoint), stages.executor.obstacle].filter((obstacle) => obstacle !== undefined);
  return {
    ...reopenStages(checkpoint, ['parent_validation', 'reporter', 'integrate']),
    repairs: { ...repairs, used: repairs.used + (isRepair ? 1 : 0) },
    executorResumed: isRejoined
      ? checkpoint.executorResumed
      : !isRepair && stages.executor.startedAt !== undefined,
    briefing: [...briefing, ...news].slice(-LONGEST_BRIEFING),
    evidence: undefined,
    report: undefined,
  };
}

function withStage(checkpoint: Checkpoint, stage: WorkStage, change: Partial<StageRecord>): Checkpoint {
  const record = checkpoint.stages[stage];
  if (!record) return checkpoint;
  return { ...checkpoint, stages: { ...checkpoint.stages, [stage]: { ...record, ...change } } };
}
