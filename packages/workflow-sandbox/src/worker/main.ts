import { parentPort, workerData } from 'node:worker_threads';
import type { Command, WorkerSettings } from '../protocol.ts';
import { Execution } from './execution.ts';

const settings = workerData as WorkerSettings;
const execution = new Execution(settings, (step) => parentPort?.postMessage(JSON.stringify(step)));
// A rejection ends the thread, and reaches the Sandbox as its `error` event.
void execution.prepare(settings.code).then(() => {
  parentPort?.on('message', (json: string) => execution.run(JSON.parse(json) as Command));
});
