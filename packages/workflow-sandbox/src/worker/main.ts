import { parentPort, workerData } from 'node:worker_threads';
import type { Command, WorkerSettings } from '../protocol.ts';
import { Execution } from './execution.ts';

const settings = workerData as WorkerSettings;
const execution = new Execution(settings, (step) => parentPort?.postMessage(JSON.stringify(step)));
await execution.prepare(settings.wasm);
parentPort?.on('message', (json: string) => execution.run(JSON.parse(json) as Command));
