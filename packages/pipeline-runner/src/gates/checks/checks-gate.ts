import { PASS } from '@tasuki/run-contracts';
import { verdictOnFailure } from '../../base-check/verdict-on-failure.ts';
import { commandSiteOf } from '../../commands/command-site.ts';
import { commandsKeyOf, findPass, rememberIfPassed, verdictKeyOf } from '../../commands/known-passes.ts';
import { announced, problemOfChecks, type Batch, type CheckRun } from '../../commands/run-checks.ts';
import type { Attempt } from '../../loop/attempt.ts';
import type { TaskContext } from '../../loop/task-context.ts';
import type { CommittedWork } from '../../workspaces/workspace.ts';
import type { BuiltInGate } from '../built-in-gate.ts';

/** The project's commands, and the task's own. */
export const checksGate: BuiltInGate = {
  id: 'checks',
  worksElsewhere: true,
  // Work that breaks set-up, as with a stale lock file, would stop every later task.
  applies: ({ settings, workspace }) =>
    settings.checks.length > 0 || (settings.worktree.setup !== undefined && workspace.branches.length > 0),
  fingerprint: ({ pipeline, settings }) => commandsKeyOf(pipeline, settings.checks),
  async judge({ trees }, attempt) {
    const { checks: all } = attempt.settings;
    const name = batchNameOf(attempt, trees);
    const runs = await runUnlessPassed(attempt, trees, { checks: all, name });
    const [checks, problem] = [runs.map(({ result }) => result), problemOfChecks(attempt.wording, runs)];
    if (!problem) return { ...PASS, checks };
    // The task's own checks are for what it adds, so the target may well fail them.
    const batch = {
      checks: all.slice(0, all.length - (attempt.checkpoint().task.checks?.length ?? 0)),
      name,
    };
    return { ...(await verdictOnFailure(attempt, problem, { batch, runs })), checks };
  },
};

export function batchNameOf({ checkpoint }: TaskContext, trees = ''): string {
  const { stages } = checkpoint();
  const stage = stages.integrate.status === 'running' ? 'integrate' : 'parent_validation';
  return [stage, stages[stage].attempts, ...trees.split(' ').map((id) => id.slice(0, 7))]
    .filter(Boolean)
    .join('-');
}

/** In place there are no trees, and so nothing to remember a pass by. */
async function runUnlessPassed(
  attempt: Attempt<CommittedWork>,
  trees: string | undefined,
  batch: Batch,
): Promise<CheckRun[]> {
  const { pipeline, host, workspace } = attempt;
  if (!trees) return host.runChecks(batch);
  const key = verdictKeyOf(pipeline, trees, batch.checks);
  const pass = workspace.hasWaited ? undefined : findPass(pipeline, key);
  const known = pass?.map((run) => announced(commandSiteOf(attempt), run));
  return known ?? rememberIfPassed(pipeline, key, await host.runChecks(batch));
}
