import { catchUp, clearWorkspace, prepareWorkspace } from '@tasuki/repo-integration';
import type { WorkStage } from '@tasuki/run-state-machine';
import { commandSiteOf, furnishingOf } from './commands.ts';
import { runExecutor } from './executor.ts';
import { integrate } from './integrate.ts';
import { acceptWork, ensureParentValidations } from './parent-validations.ts';
import { runReporter } from './reporter.ts';
import { outcomeOf, outcomeOfError, type StageOutcome } from './stage-outcome.ts';
import type { TaskRun } from './task-run.ts';

const STAGES: Record<WorkStage, (run: TaskRun) => Promise<StageOutcome>> = {
  prepare,
  executor: runExecutor,
  parent_validation: validate,
  reporter: runReporter,
  integrate,
  cleanup,
};

/** Has the stage's effects. Each stage can be run again after a kill at any point. Never rejects. */
export async function runStage(stage: WorkStage, run: TaskRun): Promise<StageOutcome> {
  try {
    return await STAGES[stage](run);
  } catch (error) {
    return outcomeOfError(error, run.options.signal);
  }
}

async function prepare(run: TaskRun): Promise<StageOutcome> {
  const startFrom = run.checkpoint.land === 'branch' ? (run.options.startFrom ?? []) : [];
  return outcomeOf(await prepareWorkspace(run.space, furnishingOf(commandSiteOf(run)), startFrom));
}

async function validate(run: TaskRun): Promise<StageOutcome> {
  const fault = await acceptWork(run);
  if (fault) return fault;
  // What failed the checks may have been mended on the target since. A conflict is left to `integrate`.
  const { land, checks } = run.checkpoint;
  if (land === 'merge' && checks.some(({ passed }) => !passed))
    await catchUp(run.space, { markConflict: false });
  return outcomeOf(await ensureParentValidations(run, 'parent_validation'));
}

async function cleanup(run: TaskRun): Promise<StageOutcome> {
  await clearWorkspace(run.space, { keepBranch: run.checkpoint.land === 'branch' });
  return { status: 'succeeded' };
}
