import { parentPort, workerData } from 'node:worker_threads';
import type { Limits } from '../limits.ts';
import type { Command } from '../protocol.ts';
import { Execution } from './execution.ts';

const execution = new Execution(workerData as Limits, (step) =>
  parentPort?.postMessage(JSON.stringify(step)),
);
await execution.prepare();
parentPort?.on('message', (json: string) => execution.run(JSON.parse(json) as Command));
