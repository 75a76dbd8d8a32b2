import { join } from 'node:path';
import { findCheckout, MergeQueue, openRepository } from '@tasuki/repo-integration';
import { TasukiError } from '@tasuki/run-contracts';
import { secretMask } from '@tasuki/run-system';
import { checkBase } from './check-base.ts';
import { findCheckpoint, placeOf } from './load-checkpoint.ts';
import { requireFitForWorkers } from './on-workers.ts';
import type { Pipeline, PipelineOptions } from './pipeline-types.ts';
import { runTask } from './run-task.ts';
import { PROJECT, type Destination, type PipelineContext } from './task-run.ts';

/** Writes nothing. Throws `git_failed` if tasks cannot land in this checkout, naming the cause. */
export async function openPipeline(options: PipelineOptions): Promise<Pipeline> {
  const context = await openContext(options);
  const { settings } = context;
  return {
    target: context.destinations.get(PROJECT)?.repo.branch ?? 'HEAD',
    checkpointOf: (id) => findCheckpoint(context, { id, title: id, hash: '' }),
    placeOf: (id) => placeOf(context, id),
    checkBase: (signal) => checkBase(context, signal),
    run: (task, runOptions = {}) => {
      const checks = [...settings.checks, ...(runOptions.checks ?? [])];
      return runTask({ ...context, settings: { ...settings, checks } }, task, runOptions);
    },
  };
}

export async function openContext(options: PipelineOptions): Promise<PipelineContext> {
  const { checkout, runsDir, settings, runAgent, workers, env, onEvent = () => {} } = options;
  if (workers) requireFitForWorkers(options);
  const destinations = options.inPlace ? new Map<string, Destination>() : await openDestinations(options);
  const project = destinations.get(PROJECT)?.repo;
  return {
    checkout: project ?? (await findCheckout(checkout, env)).checkout,
    destinations,
    runsDir,
    settings,
    runAgent,
    workers,
    emit: onEvent,
    mask: secretMask(env),
  };
}

async function openDestinations({
  checkout,
  runsDir,
  settings,
  env,
}: PipelineOptions): Promise<Map<string, Destination>> {
  const destinations = new Map<string, Destination>();
  for (const { name, path, target } of [
    ...(settings.products ?? []),
    { name: PROJECT, path: checkout, target: undefined },
  ]) {
    const repo = await openRepository(path, env, target);
    const folder = join(runsDir, 'locks', name === PROJECT ? 'merge' : `merge-${name}`);
    if ([...destinations.values()].some((other) => other.repo.commonDir === repo.commonDir)) {
      throw new TasukiError(
        'invalid_config',
        `${path} is in the same git repository as another of the project's repositories`,
        {
          hint: 'Declare only folders that are repositories of their own.',
        },
      );
    }
    destinations.set(name, { repo, queue: new MergeQueue(repo, folder) });
  }
  return destinations;
}
