import { withDefaults, type PlacementChoice, type WorkerOptions } from '@tasuki/run-contracts';
import { moveRunData, refuseUnknownOptions } from '@tasuki/run-system';
import { PLACE_KEYS, type Place } from '../project/options.ts';
import { loadTemporal } from './temporal.ts';

export interface RunWorkerOptions
  extends Place, Omit<PlacementChoice, 'on'>, Omit<WorkerOptions, keyof Place | 'placement'> {}

const KEYS = {
  ...PLACE_KEYS,
  queue: true,
  remote: true,
  concurrency: true,
  allow: true,
  project: true,
  execDefaults: true,
  drain: true,
  signal: true,
  onEvent: true,
  commands: true,
} as const;

/** Takes agent calls and checks from runs that are on workers, until it is drained or stopped. */
export async function runWorker(options: RunWorkerOptions = {}): Promise<void> {
  refuseUnknownOptions('runWorker', options, KEYS);
  const { cwd = process.cwd(), env = process.env, queue, remote, ...rest } = options;
  const temporal = await loadTemporal();
  await moveRunData(cwd);
  await temporal.runWorker({ ...rest, cwd, env, placement: withDefaults({ queue, remote }) });
}
