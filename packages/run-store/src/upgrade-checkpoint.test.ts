import { writeFiles, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { TaskFolder } from './index.ts';

const done = { status: 'succeeded', attempts: 1 };
const place = {
  target: 'main',
  branch: 'tasuki/t',
  worktree: '/w',
  sealed: true,
  merge: { status: 'pending' },
};
const FIRST = {
  version: 1,
  runId: 'r1',
  task: { id: 't', title: 'T', hash: 'h' },
  createdAt: 'then',
  updatedAt: 'then',
  land: 'merge',
  reportFailedChecks: false,
  repairs: { used: 1, allowed: 2 },
  stages: { prepare: done, executor: done, parent_validation: done, integrate: done, cleanup: done },
  repositories: [{ name: 'project', ...place }],
  executorResumed: false,
  briefing: [],
  changedGitSettings: [],
  checks: [],
  usage: { inputTokens: 1, outputTokens: 2, costUsd: null },
};

function read(fields: object) {
  const runsDir = tempFolder();
  writeFiles(runsDir, { 'tasks/t/checkpoint.json': JSON.stringify({ ...FIRST, ...fields }) });
  return new TaskFolder(runsDir, 't').readCheckpoint()!;
}

test('the last of several repositories is the project, and each keeps its progress', () => {
  const merge = { status: 'merged', commit: 'c', mergedAt: 'then' };
  const { workspace, repairs, usage } = read({
    takenOver: true,
    remote: { bare: true, ticket: { launch: 3, open: true, call: 'executor' } },
    repositories: [{ name: 'api', ...place, merge, sealed: false }, ...FIRST.repositories],
  });
  expect([repairs, usage]).toEqual([FIRST.repairs, FIRST.usage]);
  expect(workspace).toMatchObject({
    kind: 'worktrees',
    takenOver: true,
    remote: { bare: true, launch: { launch: 3, open: true, call: 'executor' } },
    extras: [{ name: 'api', ownedByRunner: false, merge }],
    project: { name: 'project', ownedByRunner: true },
  });
});

test('a run in place keeps its snapshots', () => {
  const inPlace = { head: 'h', tree: 't', left: 'l' };
  expect(read({ repositories: [], inPlace }).workspace).toEqual({ kind: 'in-place', snapshots: inPlace });
});

test.for([
  [
    'parent_validation',
    'failed',
    'checks',
    { kind: 'revise', feedback: { from: 'checks', text: 'why', detail: 'log' } },
  ],
  ['integrate', 'failed', 'conflict', { kind: 'revise', feedback: { from: 'conflict' } }],
  ['prepare', 'failed', 'conflict', { kind: 'block', workAtFault: false }],
  [
    'parent_validation',
    'failed',
    'hook',
    { kind: 'block', problem: { cause: 'hook', reason: 'why', detail: 'log' } },
  ],
  ['executor', 'blocked', 'protected', { kind: 'block', workAtFault: true }],
] as const)(
  '%s that is %s for %s earns a repair only if it did before',
  ([stage, status, cause, verdict]) => {
    const obstacle = { cause, reason: 'why', detail: 'log' };
    const { stages, feedback } = read({
      stages: { ...FIRST.stages, [stage]: { status, attempts: 1, obstacle } },
      briefing: [obstacle],
    });
    expect(stages[stage]).toMatchObject({ status, verdict });
    expect(feedback).toEqual([{ from: cause, text: 'why', detail: 'log' }]);
  },
);

test('damage is named by the field that the file has', () => {
  expect(() => read({ repositories: [{ name: 'project', ...place, sealed: 'yes' }] })).toThrow(
    /the checkpoint is damaged: repositories\[0\]\.sealed/,
  );
});
