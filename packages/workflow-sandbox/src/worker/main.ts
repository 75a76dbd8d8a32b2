import { parentPort, workerData } from 'node:worker_threads';
import type { Command, WorkerSettings } from '../protocol.ts';
import { Execution } from './execution.ts';

const execution = new Execution(workerData as WorkerSettings, (step) =>
  parentPort?.postMessage(JSON.stringify(step)),
);
await execution.prepare();
parentPort?.on('message', (json: string) => execution.run(JSON.parse(json) as Command));
