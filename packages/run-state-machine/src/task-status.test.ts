import type { Checkpoint } from '@tasuki/run-contracts';
import { expect, test } from 'vitest';
import {
  beginStage,
  endStage,
  newCheckpoint,
  withRepositories,
  type StageEnd,
  type WorkStage,
} from './index.ts';
import { taskStatus, type TaskFacts, type TaskStatusName } from './task-status.ts';

const NOW = '2026-01-01T00:00:00.000Z';
const FAILED: StageEnd = {
  status: 'failed',
  verdict: { kind: 'block', problem: { cause: 'agent', reason: 'It crashed' } },
};

/** A run whose stages succeeded up to `last`. Without an `end`, that one was cut short. */
function runUpTo(last: WorkStage, end?: StageEnd): Checkpoint {
  let checkpoint = newCheckpoint(
    {
      runId: 'r1',
      task: { id: 't', title: 'T', hash: 'h' },
      land: 'merge',
      repositories: [{ name: 'project', target: 'main', branch: 'tasuki/t', worktree: '/w' }],
      policy: { repairs: 0, hasReporter: false, reportFailedChecks: false },
    },
    NOW,
  );
  for (const stage of ['prepare', 'executor', 'parent_validation', 'integrate', 'cleanup'] as const) {
    checkpoint = beginStage(checkpoint, stage, NOW);
    if (stage === last) break;
    checkpoint = endStage(withProduct(checkpoint, stage), stage, { status: 'succeeded' }, NOW);
  }
  return end ? endStage(checkpoint, last, end, NOW) : checkpoint;
}

function withProduct(checkpoint: Checkpoint, stage: WorkStage): Checkpoint {
  if (stage === 'executor')
    return { ...checkpoint, evidence: { finalMessage: '', validations: [], targetCoverage: [] } };
  if (stage !== 'integrate') return checkpoint;
  const merge = { status: 'merged', commit: 'c', mergedAt: NOW } as const;
  return withRepositories(checkpoint, () => ({ merge }));
}

const finished = runUpTo('cleanup', { status: 'succeeded' });
const failed = runUpTo('executor', FAILED);
const byRunner = { state: 'doing', isClaimedByRunner: true } as const;

test.for<[TaskStatusName, string, TaskFacts]>([
  ['ready', 'nothing is known', {}],
  ['ready', 'it is todo', { events: { state: 'todo' } }],
  ['ready', 'it was released after a failed run', { events: { state: 'todo' }, checkpoint: failed }],
  ['ready', 'it was reopened', { events: { state: 'todo' }, checkpoint: finished }],
  ['waiting', 'it needs another', { events: { state: 'todo' }, hasUnmetNeeds: true }],
  ['running', 'its runner lives', { events: byRunner, hasRunner: true }],
  ['running', 'a runner has taken up a person’s claim', { events: { state: 'doing' }, hasRunner: true }],
  ['running', 'its first checkpoint is not written yet', { hasRunner: true }],
  ['running', 'a failed run is being resumed', { checkpoint: failed, hasRunner: true }],
  [
    'running',
    'its item was closed under its runner',
    { checkpoint: failed, hasRunner: true, isClosed: true },
  ],
  ['interrupted', 'its runner died', { events: byRunner }],
  ['interrupted', 'it was unblocked', { events: byRunner, checkpoint: failed }],
  ['interrupted', 'its run was cut short', { checkpoint: runUpTo('executor') }],
  ['interrupted', 'it has landed and is not cleaned up', { checkpoint: runUpTo('cleanup', FAILED) }],
  [
    'paused',
    'its lander waits',
    {
      checkpoint: runUpTo('integrate', {
        status: 'pending',
        verdict: { kind: 'wait', on: 'ci', reason: 'running' },
      }),
    },
  ],
  ['claimed', 'a person has it', { events: { state: 'doing' } }],
  ['paused', 'a limit blocked it', { events: { state: 'blocked', isLimited: true } }],
  ['paused', 'its run met a limit', { checkpoint: runUpTo('executor', { status: 'rate_limited' }) }],
  ['blocked', 'its events say so', { events: { state: 'blocked', isClaimedByRunner: true } }],
  ['blocked', 'its run failed', { checkpoint: failed }],
  ['in-review', 'it is done on a branch', { events: { state: 'done' }, landing: 'in-review' }],
  ['in-review', 'its run ended on a branch', { checkpoint: finished, landing: 'in-review' }],
  ['landed', 'it is done', { events: { state: 'done' }, hasUnmetNeeds: true }],
  ['landed', 'its run ended', { checkpoint: finished }],
  ['landed', 'its item was closed after its run', { checkpoint: finished, isClosed: true }],
  ['completed', 'its run in place ended', { checkpoint: { ...finished, workspace: { kind: 'in-place' } } }],
  ['cancelled', 'a person cancelled it', { events: { state: 'cancelled' }, checkpoint: failed }],
  ['cancelled', 'its item was closed before its run ended', { checkpoint: failed, isClosed: true }],
])('%s when %s', ([status, , facts]) => {
  expect(taskStatus(facts)).toBe(status);
});
