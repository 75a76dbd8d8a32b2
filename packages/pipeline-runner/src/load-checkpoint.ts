import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkpoint } from '@tasuki/run-contracts';
import {
  newCheckpoint,
  nextStage,
  reopenStages,
  resumeCheckpoint,
  withPolicy,
  type StagePolicy,
} from '@tasuki/run-state-machine';
import { newTaskRunId } from '@tasuki/run-store';
import type { TaskRun } from './task-run.ts';

export const BRANCH_PREFIX = 'tasuki/';

type RunParts = Pick<TaskRun, 'pipeline' | 'task' | 'options' | 'folder'>;

/** The task's checkpoint, or a new one. This is the only difference between a first run and a resume. */
export function loadCheckpoint({ pipeline, task, options, folder }: RunParts): Checkpoint {
  const { settings, repo } = pipeline;
  const policy: StagePolicy = {
    repairs: settings.repairs,
    hasReporter: task.reporters.length > 0,
    reportFailedChecks: settings.reportFailedChecks,
  };
  const saved = folder.readCheckpoint();
  if (saved?.task.hash === task.hash && !options.restart) return withPolicy(saved, policy);

  // Preparation keeps what it finds at this path, so an unfinished run's worktree must be found.
  const earlier = saved && nextStage(saved) !== 'done' ? saved.repositories[0].worktree : undefined;
  const repository = {
    name: 'project',
    target: repo.branch,
    branch: `${BRANCH_PREFIX}${folder.key}`,
    worktree: earlier ?? join(settings.worktree.baseDir, folder.key),
  };
  const now = new Date();
  return newCheckpoint(
    { runId: newTaskRunId(now), task, land: settings.land, repository, policy },
    now.toISOString(),
  );
}

/** Readies the checkpoint for this attempt, believing the disk over the record. */
export function resumeRun(run: TaskRun): void {
  run.update(resumeCheckpoint(run.checkpoint, run.options.resumeFrom));
  const { worktree, merge, work } = run.space.progress;
  if (merge.status === 'merged' || existsSync(worktree)) return;
  // Checked work is safe on its branch. Anything less went with the worktree.
  const isSafe = work && run.checkpoint.stages.parent_validation.status === 'succeeded';
  run.update(reopenStages(run.checkpoint, ['prepare', isSafe ? 'parent_validation' : 'executor']));
}
