import {
  checkpointSchema,
  type BlockCause,
  type Checkpoint,
  type Stage,
  type Verdict,
} from '@tasuki/run-contracts';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  allowedTransitions,
  currentObstacle,
  newCheckpoint,
  nextStage,
  normalizeCheckpoint,
  reduce,
  repositoriesOf,
  resumeCheckpoint,
  withRepositories,
  withWorktrees,
  withPolicy,
  type StagePolicy,
  type WorkStage,
} from './index.ts';

const NOW = '2026-01-01T00:00:00.000Z';
const SEEDED = { seed: 20261225, numRuns: 500 };

/** `killed`: nothing was recorded. `killed late`: the stage's product was, but not its end. */
type Step = 'ok' | 'limit' | 'stop' | 'rejected' | 'killed' | 'killed late' | BlockCause;

const possibleSteps: Record<WorkStage, Step[]> = {
  prepare: ['setup', 'conflict'],
  executor: ['agent', 'limit', 'rejected'],
  parent_validation: ['checks', 'conflict', 'hook', 'rejected', 'ci'],
  reporter: ['agent', 'limit', 'rejected', 'hook', 'conflict'],
  integrate: ['checks', 'conflict', 'checkout', 'rejected', 'ci'],
  cleanup: ['error'],
};

function start(policy: Partial<StagePolicy> = {}) {
  const repository = { name: 'project', target: 'main', branch: 'tasuki/t', worktree: '/w' };
  const task = { id: 't', title: 'T', hash: 'h' };
  const fullPolicy = { repairs: 0, hasReporter: false, reportFailedChecks: false, ...policy };
  return newCheckpoint(
    { runId: 'r1', task, land: 'merge', repositories: [repository], policy: fullPolicy },
    NOW,
  );
}

function withProduct(checkpoint: Checkpoint, stage: WorkStage): Checkpoint {
  const merge = { status: 'merged' as const, commit: 'c', mergedAt: NOW };
  const products: Partial<Record<WorkStage, Partial<Checkpoint>>> = {
    executor: { evidence: { finalMessage: '', validations: [], targetCoverage: [] } },
    reporter: {
      report: {
        schema_version: 1,
        mode: 'edit',
        summary: ['s'],
        changed_files: [],
        handoff: [],
        approach: 'a',
      },
    },
    integrate: withRepositories(checkpoint, () => ({ merge })),
  };
  return { ...checkpoint, ...products[stage] };
}

function take(checkpoint: Checkpoint, step: Step): Checkpoint {
  const stage = nextStage(checkpoint) as WorkStage;
  const begun = reduce(checkpoint, { type: 'stage_began', stage, at: NOW });
  if (step === 'killed') return begun;
  if (step === 'killed late') return withProduct(begun, stage);
  const worked = step === 'ok' ? withProduct(begun, stage) : begun;
  return reduce(worked, { type: 'stage_ended', stage, verdict: verdictOf(step), at: NOW });
}

function verdictOf(step: Step): Verdict {
  if (step === 'ok') return { kind: 'pass' };
  if (step === 'limit' || step === 'stop' || step === 'ci')
    return { kind: 'wait', on: step === 'stop' ? 'runner' : step, reason: step };
  if (step === 'checks' || step === 'conflict')
    return { kind: 'revise', feedback: { from: step, text: step } };
  const workAtFault = step === 'rejected';
  return { kind: 'block', problem: { cause: workAtFault ? 'protected' : step, reason: step }, workAtFault };
}

const after = (steps: Step[], policy?: Partial<StagePolicy>) => steps.reduce(take, start(policy));

describe('nextStage', () => {
  const [repairs, reporter] = [{ repairs: 1 }, { hasReporter: true }];
  const reportsFailures = { ...reporter, reportFailedChecks: true };

  test.each<[Step[], Partial<StagePolicy>, Stage]>([
    [[], {}, 'prepare'],
    [['killed'], {}, 'prepare'],
    [['ok', 'limit'], {}, 'executor'],
    [['ok', 'killed'], {}, 'executor'],
    [['ok', 'killed late'], {}, 'parent_validation'],
    [['ok', 'ok', 'rejected'], repairs, 'executor'],
    [['ok', 'ok', 'checks'], {}, 'parent_validation'],
    [['ok', 'ok', 'checks'], repairs, 'executor'],
    [['ok', 'ok', 'checks', 'killed'], repairs, 'executor'],
    [['ok', 'ok', 'hook'], repairs, 'parent_validation'],
    [['ok', 'ok', 'checks'], reporter, 'parent_validation'],
    [['ok', 'ok', 'checks'], reportsFailures, 'reporter'],
    [['ok', 'ok', 'checks', 'ok'], reportsFailures, 'parent_validation'],
    [['ok', 'ok', 'ok'], reporter, 'reporter'],
    [['ok', 'ok', 'ok', 'conflict'], { ...reporter, ...repairs }, 'executor'],
    [['ok', 'ok', 'ok'], {}, 'integrate'],
    [['ok', 'ok', 'ok', 'conflict'], {}, 'integrate'],
    [['ok', 'ok', 'ok', 'conflict'], repairs, 'executor'],
    [['ok', 'ok', 'ok', 'killed late'], {}, 'cleanup'],
    [['ok', 'ok', 'ok', 'ok', 'ok'], {}, 'done'],
  ])('after %j with %j is %s', (steps, policy, stage) => {
    expect(nextStage(after(steps, policy))).toBe(stage);
  });

  test('stays at integrate until every repository is merged', () => {
    const merged = after(['ok', 'ok', 'ok', 'ok']);
    expect(nextStage(withWorktrees(merged, () => ({ extras: repositoriesOf(start()) })))).toBe('integrate');
  });

  test('goes back to the executor on request, but not from integrate on', () => {
    expect(nextStage(after(['ok', 'ok', 'ok'], reporter), 'executor')).toBe('executor');
    expect(() => nextStage(after(['ok', 'ok', 'ok']), 'executor')).toThrow(
      'cannot resume the executor from the integrate stage of run r1',
    );
  });

  test('follows a reporter that is added or taken away between attempts', () => {
    const policy = { repairs: 0, reportFailedChecks: false };
    expect(
      nextStage(withPolicy(after(['ok', 'ok', 'ok', 'agent'], reporter), { ...policy, hasReporter: false })),
    ).toBe('integrate');
    expect(nextStage(withPolicy(after(['ok', 'ok', 'ok']), { ...policy, hasReporter: true }))).toBe(
      'reporter',
    );
  });
});

describe('in any history', () => {
  const policies = fc.record({
    repairs: fc.nat(2),
    hasReporter: fc.boolean(),
    reportFailedChecks: fc.boolean(),
  });

  function forEachStep(check: (before: Checkpoint, step: Step, later: Checkpoint) => void) {
    const property = fc.property(
      policies,
      fc.array(fc.nat(), { minLength: 10, maxLength: 40 }),
      (policy, choices) => {
        let checkpoint = start(policy);
        for (const choice of choices) {
          const stage = nextStage(checkpoint);
          if (stage === 'done') return;
          const steps: Step[] = ['ok', 'ok', 'ok', 'stop', 'killed', 'killed late', ...possibleSteps[stage]];
          const step = steps[choice % steps.length]!;
          const later = take(checkpoint, step);
          check(checkpoint, step, later);
          checkpoint = step.startsWith('killed') || currentObstacle(later) ? resumeCheckpoint(later) : later;
        }
      },
    );
    fc.assert(property, SEEDED);
  }

  test('each move is allowed, and repairs stay within their limit', () => {
    forEachStep((before, _, later) => {
      expect([nextStage(before), ...allowedTransitions[nextStage(before)]]).toContain(nextStage(later));
      expect(later.repairs.used).toBeLessThanOrEqual(later.repairs.allowed);
    });
  });

  test('nothing lands before the latest work has passed its checks and been reported', () => {
    forEachStep((_, __, later) => {
      if (nextStage(later) !== 'integrate') return;
      const { executor, parent_validation, reporter } = normalizeCheckpoint(later).stages;
      expect(
        new Set([executor, parent_validation, reporter ?? executor].map(({ status }) => status)),
      ).toEqual(new Set(['succeeded']));
    });
  });

  test('an executor that has answered runs again only for a fault of its work', () => {
    forEachStep((before, step, later) => {
      if (!later.evidence || (nextStage(before) === 'executor' && step === 'rejected')) return;
      if (nextStage(resumeCheckpoint(later)) === 'executor')
        expect(['checks', 'conflict', 'rejected']).toContain(step);
    });
  });

  test('what has landed is never worked on again, and nothing is cleaned up before it has landed', () => {
    const hasLanded = (checkpoint: Checkpoint) => repositoriesOf(checkpoint)[0]?.merge.status === 'merged';
    forEachStep((_, __, later) => {
      expect(['cleanup', 'done'].includes(nextStage(resumeCheckpoint(later)))).toBe(hasLanded(later));
    });
  });

  test('an executor is asked anew for a repair, whatever proof its last try left', () => {
    forEachStep((before, step, later) => {
      if (nextStage(before) === 'executor' && step === 'killed') expect(nextStage(later)).toBe('executor');
    });
  });

  test('a task can always be finished, with no stage run twice', () => {
    forEachStep((_, __, later) => {
      const run = new Set<Stage>();
      for (let now = resumeCheckpoint(later); nextStage(now) !== 'done'; now = take(now, 'ok')) {
        if (run.has(nextStage(now))) expect.unreachable(`${nextStage(now)} came again`);
        run.add(nextStage(now));
      }
    });
  });

  test('a checkpoint survives JSON, and a resume is never blocked from the start', () => {
    forEachStep((_, __, later) => {
      const loaded = checkpointSchema.parse(JSON.parse(JSON.stringify(later)));
      const resumed = resumeCheckpoint(loaded);
      expect([nextStage(resumed), currentObstacle(resumed)]).toEqual([nextStage(later), undefined]);
      expect(resumeCheckpoint(resumed)).toEqual(resumed);
    });
  });
});
