import type { Checkpoint, StageRecord } from '@tasuki/run-contracts';

/**
 * Makes each stage's status agree with the proof that the checkpoint holds. A stage that a dead
 * runner left `running` has succeeded if its product is there, and is otherwise still to do.
 */
export function normalizeCheckpoint(checkpoint: Checkpoint): Checkpoint {
  const { stages, evidence, report, repositories } = checkpoint;
  const isMerged = repositories.every(({ merge }) => merge.status === 'merged');
  return {
    ...checkpoint,
    stages: {
      prepare: stopped(stages.prepare),
      executor: byProof(stages.executor, evidence !== undefined),
      parent_validation: stopped(stages.parent_validation),
      ...(stages.reporter && { reporter: byProof(stages.reporter, report !== undefined) }),
      integrate: isMerged ? { ...stages.integrate, status: 'succeeded' } : byProof(stages.integrate, false),
      cleanup: stopped(stages.cleanup),
    },
  };
}

function stopped(record: StageRecord): StageRecord {
  return record.status === 'running' ? { ...record, status: 'pending' } : record;
}

function byProof(record: StageRecord, isProven: boolean): StageRecord {
  if (record.status !== 'running' && record.status !== 'succeeded') return record;
  return { ...record, status: isProven ? 'succeeded' : 'pending' };
}
