import { dirname } from 'node:path';
import { catchUp, clearTaskWorktree, prepareTaskWorktree } from '@tasuki/repo-integration';
import type { WorkStage } from '@tasuki/run-state-machine';
import { acceptWork } from './accept-work.ts';
import { noteWorktreeChanges } from './changes.ts';
import { commandSiteOf } from './commands.ts';
import { setUpOf } from './set-up.ts';
import { runExecutor } from './executor.ts';
import { noteStartingFiles, objectionInPlace } from './in-place.ts';
import { integrate } from './integrate.ts';
import { ensureParentValidations } from './parent-validations.ts';
import { fillsOwnResult, writeOpeningDocuments } from './records/documents.ts';
import { openingRecords } from './records/write-records.ts';
import { removeIfEmpty } from './remove-if-empty.ts';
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
  let outcome: StageOutcome;
  try {
    outcome = await STAGES[stage](run);
  } catch (error) {
    outcome = outcomeOfError(error, run.options.signal);
  }
  // An agent, a check or a hook that fails on a full disk says nothing about the work.
  const shortage = outcome.status === 'failed' && run.folder.reserve.shortage();
  return shortage ? outcomeOfError(shortage, run.options.signal) : outcome;
}

async function prepare(run: TaskRun): Promise<StageOutcome> {
  await writeOpeningDocuments(run);
  if (!run.home) await noteStartingFiles(run);
  for (const space of run.unmerged) {
    const isProject = space === run.home;
    const obstacle = await prepareTaskWorktree(space, setUpOf(commandSiteOf(run), space.progress.name), {
      startFrom: isProject && run.checkpoint.land === 'branch' ? (run.options.startFrom ?? []) : [],
      opening: isProject ? openingRecords(run) : undefined,
    });
    if (obstacle) return outcomeOf(obstacle);
  }
  return { status: 'succeeded' };
}

async function validate(run: TaskRun): Promise<StageOutcome> {
  // The changes are noted for the evidence, which an agent that fills in its own result does not leave.
  if (!fillsOwnResult(run)) await noteWorktreeChanges(run);
  const objection = run.home ? undefined : await objectionInPlace(run);
  if (objection) return { status: 'rejected', obstacle: objection };
  const fault = await acceptWork(run);
  if (fault) return fault;
  // What failed the checks may have been mended on the target since. A conflict is left to `integrate`.
  const { land, checks } = run.checkpoint;
  if (land === 'merge' && checks.some(({ passed }) => !passed))
    for (const space of run.unmerged) await catchUp(space, { markConflict: false });
  return outcomeOf(await ensureParentValidations(run, 'parent_validation'));
}

async function cleanup({ spaces, checkpoint, top }: TaskRun): Promise<StageOutcome> {
  for (const space of spaces) await clearTaskWorktree(space, { keepBranch: checkpoint.land === 'branch' });
  if (spaces.length > 1) removeIfEmpty(dirname(top));
  return { status: 'succeeded' };
}
