import { withoutRepositoryVariables } from '@tasuki/repo-integration';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { checkBase } from './base-check/check-base.ts';
import { EXTENSIONS, PIPELINE_OPTIONS, SETTINGS, TASK_RUN_OPTIONS } from './known-options.ts';
import { landerOf } from './landers/lander-of.ts';
import { isOnTarget } from './loop/current-checks.ts';
import { findCheckpoint } from './loop/load-checkpoint.ts';
import { runTask } from './loop/run-task.ts';
import { openContext } from './pipeline-context.ts';
import type { Pipeline, PipelineOptions } from './pipeline-types.ts';
import { placeOf, PROJECT } from './workspaces/names.ts';

/** Writes nothing. Throws `git_failed` if tasks cannot land in this checkout, naming the cause. */
export async function openPipeline(options: PipelineOptions): Promise<Pipeline> {
  refuseUnknownOptions('openPipeline', options, PIPELINE_OPTIONS);
  refuseUnknownOptions('openPipeline’s settings', options.settings, SETTINGS);
  refuseUnknownOptions('settings.extensions', options.settings.extensions ?? {}, EXTENSIONS);
  const { checkout: cwd, env, settings, inPlace } = options;
  const lander = landerOf({ extensions: settings.extensions ?? {} }, settings.land);
  const target = inPlace
    ? undefined
    : await lander.findTarget?.({ cwd, env: withoutRepositoryVariables(env) });
  const context = await openContext(options, target);
  return {
    target: context.destinations.get(PROJECT)?.repo.branch ?? 'HEAD',
    isOnTarget: () => isOnTarget(context),
    checkpointOf: (id) => findCheckpoint(context, { id, title: id, hash: '' }),
    placeOf: (id) => placeOf(context, id),
    checkBase: async (signal) => {
      if (target) await lander.fetchTarget?.(context);
      return checkBase(context, signal);
    },
    run: async (task, runOptions = {}) => {
      refuseUnknownOptions('Pipeline.run', runOptions, TASK_RUN_OPTIONS);
      return runTask(context, task, runOptions);
    },
  };
}
