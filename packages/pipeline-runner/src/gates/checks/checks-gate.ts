import { feedbackOf } from '@tasuki/run-contracts';
import { problemOfChecks } from '../../commands/run-checks.ts';
import type { BuiltInGate } from '../built-in-gate.ts';

/** The project's commands, and the task's own. */
export const checksGate: BuiltInGate = {
  id: 'checks',
  mayRewrite: true,
  applies: ({ settings }) => settings.checks.length > 0,
  fingerprint: ({ settings }) => JSON.stringify(settings.checks.map(({ id, command }) => [id, command])),
  async judge({ trees = '' }, attempt) {
    const checkpoint = attempt.checkpoint();
    const stage = checkpoint.stages.integrate.status === 'running' ? 'integrate' : 'parent_validation';
    const batch = [stage, checkpoint.stages[stage].attempts, ...trees.split(' ').map((id) => id.slice(0, 7))];
    const runs = await attempt.host.runChecks(batch.filter(Boolean).join('-'));
    const problem = problemOfChecks(attempt.wording, runs);
    const checks = runs.map(({ result }) => result);
    return problem ? { kind: 'revise', feedback: feedbackOf(problem), checks } : { kind: 'pass', checks };
  },
};
