import { join } from 'node:path';
import { MergeQueue, openRepository } from '@tasuki/repo-integration';
import { secretMask } from '@tasuki/run-system';
import { checkBase } from './check-base.ts';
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
    checkBase: (signal) => checkBase(context, signal),
    run: (task, runOptions = {}) => runTask(context, task, runOptions),
  };
}
