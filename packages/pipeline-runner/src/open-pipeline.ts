import { join } from 'node:path';
import { MergeQueue, openRepository } from '@tasuki/repo-integration';
import { TaskFolder, taskKey } from '@tasuki/run-store';
import { secretMask } from '@tasuki/run-system';
import { checkBase } from './check-base.ts';
import { BRANCH_PREFIX } from './load-checkpoint.ts';
import type { Pipeline, PipelineOptions } from './pipeline-types.ts';
import { runTask } from './run-task.ts';
import type { PipelineContext } from './task-run.ts';

/** Writes nothing. Throws `git_failed` if tasks cannot land in this checkout, naming the cause. */
export async function openPipeline(options: PipelineOptions): Promise<Pipeline> {
  const { checkout, runsDir, settings, runAgent, env, onEvent = () => {} } = options;
  const repo = await openRepository(checkout, env);
  const context: PipelineContext = {
    repo,
    queue: new MergeQueue(repo, join(runsDir, 'locks', 'merge')),
    runsDir,
    settings,
    runAgent,
    emit: onEvent,
    mask: secretMask(env),
  };
  return {
    target: repo.branch,
    checkpointOf: (id) => new TaskFolder(runsDir, taskKey(id)).readCheckpoint(),
    placeOf: (id) => ({ worktree: join(settings.worktree.baseDir, taskKey(id)), branch: BRANCH_PREFIX + taskKey(id) }),
    checkBase: (signal) => checkBase(context, signal),
    run: (task, runOptions = {}) => {
      const checks = [...settings.checks, ...(runOptions.checks ?? [])];
      return runTask({ ...context, settings: { ...settings, checks } }, task, runOptions);
    },
  };
}
