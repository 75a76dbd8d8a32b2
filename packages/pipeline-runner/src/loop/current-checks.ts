import { currentBranch } from '@tasuki/repo-integration';
import { describeProblem, isTasukiError, type Verdict } from '@tasuki/run-contracts';
import type { PipelineContext } from '../pipeline-context.ts';
import { PROJECT } from '../workspaces/names.ts';
import type { TaskContext } from './task-context.ts';
import { halted } from './waits.ts';

const PATIENCE_MS = 10_000;

/** Judges by the checks that the config has now, and again if they are edited meanwhile. */
export async function byCurrentChecks(context: TaskContext, judge: () => Promise<Verdict>): Promise<Verdict> {
  for (let verdict: Verdict | undefined; ;) {
    let hasChanged: boolean;
    try {
      hasChanged = await takeInEdits(context);
    } catch (error) {
      if (!isTasukiError(error)) throw error;
      return halted(describeProblem(error), 'Mend the file, then go on. Finished work is kept.');
    }
    if (verdict && !hasChanged) return verdict;
    verdict = await judge();
    if (verdict.kind !== 'pass' && verdict.kind !== 'revise') return verdict;
  }
}

/** On another branch, the checkout's files are that branch's, and no edit. */
export async function isOnTarget({ destinations }: Pick<PipelineContext, 'destinations'>): Promise<boolean> {
  const { repo } = destinations.get(PROJECT) ?? {};
  // A remote's branch is followed in the checkout's branch of the same name.
  return !repo || (await currentBranch(repo)) === repo.branch.replace(/^refs\/remotes\/[^/]+\//, '');
}

async function takeInEdits(context: TaskContext): Promise<boolean> {
  const { settings, pipeline, task } = context;
  if (task.command || !pipeline.settings.followChecks) return false;
  const options = { mayAdopt: () => isOnTarget(pipeline), patienceMs: PATIENCE_MS };
  const { checks, fix = [] } = await pipeline.settings.followChecks(context.firstChecks, options);
  if (JSON.stringify([checks, fix]) === JSON.stringify([settings.checks, settings.fix ?? []])) return false;
  Object.assign(settings, { checks, fix });
  context.notify('the checks have been edited, and it is judged by the new ones');
  // Results of checks that have gone must not make the work count as checked.
  if (checks.length === 0) await context.record({ type: 'judged', gate: 'checks', checks: [] });
  return true;
}
