import {
  adoptLanding,
  catchUp,
  committedWork,
  landByMerge,
  landOnBranch,
  type Publish,
} from '@tasuki/repo-integration';
import { hasRepairLeft } from '@tasuki/run-state-machine';
import { subjectOf } from './landed-tasks.ts';
import { acceptWork, ensureParentValidations } from './parent-validations.ts';
import { outcomeOf, type StageOutcome } from './stage-outcome.ts';
import type { TaskRun } from './task-run.ts';

const MAX_CATCH_UPS = 10;

export function integrate(run: TaskRun): Promise<StageOutcome> {
  if (run.checkpoint.land === 'branch') return leaveForReview(run);
  const turn = { label: run.task.id, signal: run.options.signal };
  return run.pipeline.queue.turn(turn, (publish) => mergeIntoTarget(run, publish));
}

async function leaveForReview(run: TaskRun): Promise<StageOutcome> {
  const hindrance = (await acceptWork(run)) ?? (await clearToLand(run));
  if (hindrance) return hindrance;
  await landOnBranch(run.space, run.task);
  return { status: 'succeeded' };
}

/** Holds the queue throughout, so that only a person can move the target while the checks run. */
async function mergeIntoTarget(run: TaskRun, publish: Publish): Promise<StageOutcome> {
  const { space, task } = run;
  if (await adoptLanding(space, task)) return { status: 'succeeded' };
  const fault = await acceptWork(run);
  if (fault) return fault;
  for (let round = 0; round < MAX_CATCH_UPS; round++) {
    const conflict = await catchUp(space, { markConflict: hasRepairLeft(run.checkpoint) });
    const hindrance = conflict ? outcomeOf(conflict) : await clearToLand(run);
    if (hindrance) return hindrance;
    const isUnchanged = committedWork(space).work.files.length === 0;
    const subject = subjectOf(`${isUnchanged ? 'No change for' : 'Merge'} task ${task.id}: ${task.title}`);
    const landing = await landByMerge(space, { mark: task, subject, publish });
    if (landing !== 'moved') return outcomeOf(landing === 'published' ? undefined : landing);
  }
  return outcomeOf({
    cause: 'checkout',
    reason: `${space.progress.target} moved ${MAX_CATCH_UPS} times while the checks ran`,
    hint: 'Resume when it is quiet: the agent does not run again.',
  });
}

/** Nothing, if this very tree has passed the checks and the task is still wanted. */
async function clearToLand(run: TaskRun): Promise<StageOutcome | undefined> {
  const obstacle = await ensureParentValidations(run, 'integrate');
  if (obstacle) return outcomeOf(obstacle);
  const { mayLand, signal } = run.options;
  return (await mayLand?.()) === false || signal?.aborted ? { status: 'stopped' } : undefined;
}
