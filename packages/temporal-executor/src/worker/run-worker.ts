import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { once, setMaxListeners } from 'node:events';
import type { WorkerOptions } from '@tasuki/run-contracts';
import { Context } from '@temporalio/activity';
import { Client } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { connect, noServer } from '../connect.ts';
import { connectionSettings } from '../connection-settings.ts';
import type { Activities } from '../workflows.ts';
import { Crew } from './crew.ts';
import { HEARTBEAT_MS } from './lease.ts';
import { openStation, type Station } from './station.ts';
import { Yard } from './yard.ts';

const DEFAULT_CONCURRENCY = 4;
/** Each poll that a frozen worker holds open swallows a task, which then waits for its timeout. */
const OPEN_POLLS = 2;
/** Time to pass on the last results, in case no other worker is left to do it. */
const LAST_WORDS_MS = 1_000;

export async function serve(options: WorkerOptions): Promise<void> {
  const settings = connectionSettings(options.env);
  const { queue } = options.placement;
  const station = await openStation(options);
  // The native connection does not tell a refusal from an outage, and polls a missing namespace for ever.
  await (await connect(settings, queue)).close();
  // Only now, since a runtime that never gets a connection keeps the process alive.
  installRuntime(station);
  const connection = await NativeConnection.connect(settings.options).catch((cause: unknown) => {
    throw noServer(settings, cause);
  });
  const yard = await Yard.open(station.project, station.repo);
  const { signal: stop = new AbortController().signal } = options;
  setMaxListeners(0, stop);
  const client = new Client({ connection, namespace: settings.namespace });
  const crew = new Crew(station, yard, client, stop);
  try {
    const { concurrency = DEFAULT_CONCURRENCY } = options;
    const shared = { connection, namespace: settings.namespace, taskQueue: queue, identity: station.name };
    const { steps, jobs } = await createWorkers(shared, crew, concurrency);
    station.tell(
      `worker ${station.name} serves "${queue}" at ${settings.options.address}, ${concurrency} at once`,
    );
    await steps.runUntil(async () => {
      await jobs.runUntil(aborted([options.drain, stop]));
      await sleep(LAST_WORDS_MS);
    });
  } finally {
    await crew.tidied();
    station.remote.close();
    await Promise.all([yard.close(), connection.close()]);
  }
}

/** They are apart so that the one which ends launches can outlive the one which works on them. */
async function createWorkers(
  shared: { connection: NativeConnection; namespace: string; taskQueue: string; identity: string },
  crew: Crew,
  concurrency: number,
): Promise<{ steps: Worker; jobs: Worker }> {
  const activities: Activities = { perform: (job) => crew.perform(Context.current(), job) };
  const steps = await Worker.create({
    ...shared,
    workflowBundle: { code: readFileSync(new URL('workflows.bundle.cjs', import.meta.url), 'utf8') },
    // A cached launch would wait for this very worker, which may be lost by then.
    maxCachedWorkflows: 0,
    maxConcurrentWorkflowTaskPolls: OPEN_POLLS,
  });
  const jobs = await Worker.create({
    ...shared,
    activities,
    maxConcurrentActivityTaskExecutions: concurrency,
    maxConcurrentActivityTaskPolls: Math.min(OPEN_POLLS, concurrency),
    // A cancel arrives as the answer to a heartbeat.
    maxHeartbeatThrottleInterval: HEARTBEAT_MS,
    // To drain is to let each job finish, however long it takes.
    shutdownGraceTime: '20 days',
  });
  return { steps, jobs };
}

let isRuntimeInstalled = false;

/** The SDK has one runtime for a process. Left to itself it would print, and take over the signals. */
function installRuntime({ tell }: Station): void {
  if (isRuntimeInstalled) return;
  isRuntimeInstalled = true;
  Runtime.install({
    logger: new DefaultLogger('ERROR', ({ message }) => tell(`Temporal: ${message}`)),
    telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} } },
    shutdownSignals: [],
  });
}

async function aborted(signals: (AbortSignal | undefined)[]): Promise<void> {
  const any = AbortSignal.any(signals.filter((signal) => signal !== undefined));
  if (!any.aborted) await once(any, 'abort');
}
