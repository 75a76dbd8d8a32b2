import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkpoint } from '@tasuki/run-contracts';
import {
  currentObstacle,
  newCheckpoint,
  nextStage,
  reopenStages,
  resumeCheckpoint,
  withPolicy,
  type RunPlan,
  type StagePolicy,
} from '@tasuki/run-state-machine';
import { newTaskRunId, TaskFolder, taskKey } from '@tasuki/run-store';
import { hasItsSnapshots, holdsFinishedWork } from './finished-work.ts';
import { BRANCH_PREFIX } from './landed-tasks.ts';
import { readForeignRun } from './records/foreign-run.ts';
import { PROJECT, type PipelineContext, type TaskRun } from './task-run.ts';

type RunParts = Pick<TaskRun, 'pipeline' | 'task' | 'options'>;

/** The task's checkpoint, or a new one. This is the only difference between a first run and a resume. */
export async function loadCheckpoint(parts: RunParts): Promise<Checkpoint> {
  const { pipeline, task } = parts;
  const { repairs, reportFailedChecks } = pipeline.settings;
  const policy: StagePolicy = { repairs, reportFailedChecks, hasReporter: task.reporters.length > 0 };
  const saved = findCheckpoint(pipeline, task);
  if (saved && (await goesOn(saved, parts))) return withPolicy(saved, policy);

  const blank = withPolicy(blankCheckpoint(pipeline, task), policy);
  // Preparation keeps what it finds at these paths, so an unfinished run's worktrees must be found.
  const earlier = saved && nextStage(saved) !== 'done' ? saved.repositories : [];
  return {
    ...blank,
    documents: task.documents && { stem: task.documents.stem, runName: task.documents.runName },
    repositories: blank.repositories.map((progress) => ({
      ...progress,
      worktree: earlier.find(({ name }) => name === progress.name)?.worktree ?? progress.worktree,
    })),
  };
}

/** Ours if there is one, and else that of a run which SpecDojo began. */
export function findCheckpoint(pipeline: PipelineContext, task: Checkpoint['task']): Checkpoint | undefined {
  const saved = folderOf(pipeline, task.id).readCheckpoint();
  // Two projects in one repository may use the same task id, but never the same branch.
  const { branch } = placeOf(pipeline, task.id);
  const isOurs = saved?.repositories.every((progress) => progress.branch === branch);
  return saved && isOurs
    ? afterMove(pipeline, saved)
    : readForeignRun(pipeline, blankCheckpoint(pipeline, task));
}

/** A worktree that is gone from its recorded place may have moved along with the repository. */
function afterMove(pipeline: PipelineContext, checkpoint: Checkpoint): Checkpoint {
  const repositories = checkpoint.repositories.map((progress) => {
    const { id } = checkpoint.task;
    // Version 0.1.0 kept worktrees under the run data.
    const places = [
      placeOf(pipeline, id, progress.name).worktree,
      join(pipeline.runsDir, 'worktrees', taskKey(id)),
    ];
    return { ...progress, worktree: [progress.worktree, ...places].find(existsSync) ?? progress.worktree };
  });
  return { ...checkpoint, repositories };
}

export function folderOf({ runsDir, destinations }: PipelineContext, taskId: string): TaskFolder {
  return new TaskFolder(runsDir, taskKey(taskId), { inPlace: destinations.size === 0 });
}

export function placeOf(
  { settings }: PipelineContext,
  taskId: string,
  repository = PROJECT,
): { worktree: string; branch: string } {
  const key = taskKey(taskId);
  const { branch, folder } = settings.rules?.placeOf(taskId) ?? {
    branch: `${BRANCH_PREFIX}${key}`,
    folder: key,
  };
  return {
    branch,
    worktree: join(settings.worktree.baseDir, folder, settings.products?.length ? repository : ''),
  };
}

/** Readies the checkpoint for this attempt, believing the disk over the record. */
export function resumeRun(run: TaskRun): void {
  run.update(resumeCheckpoint(run.checkpoint, run.options.resumeFrom));
  const lost = run.unmerged.filter(({ progress }) => !existsSync(progress.worktree));
  if (lost.length === 0) return;
  // Checked work is safe on its branch. Anything less went with the worktree.
  const isSafe =
    lost.every(({ progress }) => progress.work) &&
    run.checkpoint.stages.parent_validation.status === 'succeeded';
  run.update(reopenStages(run.checkpoint, ['prepare', isSafe ? 'parent_validation' : 'executor']));
}

async function goesOn(saved: Checkpoint, { pipeline, task, options }: RunParts): Promise<boolean> {
  if (options.restart || saved.task.hash !== task.hash) return false;
  if (saved.repositories.length > 0) return true;
  if (saved.documents?.stem !== task.documents?.stem) return false;
  if (!currentObstacle(saved)) return hasItsSnapshots(pipeline.checkout, saved);
  // In place, the files of a blocked run are the user's by now. Naming another executor asks for a new one.
  const isSameExecutor =
    task.command || task.executors.some(({ name }) => name === saved.stages.executor.actor);
  return Boolean(isSameExecutor) && holdsFinishedWork(pipeline.checkout, saved);
}

function blankCheckpoint(pipeline: PipelineContext, task: Checkpoint['task']): Checkpoint {
  const now = new Date();
  const plan: RunPlan = {
    runId: newTaskRunId(now),
    task,
    land: pipeline.settings.land,
    repositories: Array.from(pipeline.destinations, ([name, { repo }]) => ({
      name,
      target: repo.branch,
      ...placeOf(pipeline, task.id, name),
    })),
    policy: { repairs: 0, reportFailedChecks: false, hasReporter: true },
  };
  return newCheckpoint(plan, now.toISOString());
}
