import type { Checkpoint, StageRecord } from '@tasuki/run-contracts';
import { repositoriesOf } from './workspace-state.ts';

/**
 * Makes each stage's status agree with the proof that the checkpoint holds. A stage that a dead
 * runner left `running` has succeeded if its product is there, and is otherwise still to do.
 */
export function normalizeCheckpoint(checkpoint: Checkpoint): Checkpoint {
  const { stages, evidence, report } = checkpoint;
  return {
    ...checkpoint,
    stages: {
      prepare: stopped(stages.prepare),
      executor: byProof(stages.executor, evidence !== undefined),
      parent_validation: stopped(stages.parent_validation),
      ...(stages.reporter && { reporter: byProof(stages.reporter, report !== undefined) }),
      integrate: integration(checkpoint),
      cleanup: stopped(stages.cleanup),
    },
  };
}

function integration(checkpoint: Checkpoint): StageRecord {
  const [{ integrate }, repositories] = [checkpoint.stages, repositoriesOf(checkpoint)];
  if (repositories.length === 0) return stopped(integrate);
  const isMerged = repositories.every(({ merge }) => merge.status === 'merged');
  return isMerged ? { ...integrate, status: 'succeeded' } : byProof(integrate, false);
}

function stopped(record: StageRecord): StageRecord {
  return record.status === 'running' ? { ...record, status: 'pending' } : record;
}

function byProof(record: StageRecord, isProven: boolean): StageRecord {
  if (record.status !== 'running' && record.status !== 'succeeded') return record;
  return { ...record, status: isProven ? 'succeeded' : 'pending' };
}
