import type { ConnectWorkers, RunWorker } from '@tasuki/run-contracts';

// Each side loads only its own half of the SDK: a coordinator needs none of the worker's native code.

export const connectWorkers: ConnectWorkers = async (placement, place) =>
  (await import('./coordinator/temporal-workers.ts')).TemporalWorkers.open(placement, place);

export const runWorker: RunWorker = async (options) =>
  (await import('./worker/run-worker.ts')).serve(options);
