import { git, startCli, tempFolder, type CliOptions } from '@tasuki/test-kit';
import { startTemporalServer, type TemporalServer } from '@tasuki/test-kit/temporal-server';
import { onTestFinished, vi } from 'vitest';

/** A workflow of Temporal's, as a coordinator submitted it. */
export interface OpenLaunch {
  id: string;
  type: string;
  input: unknown[];
}

/** Submits the launches to a new server, and lets a worker finish them with no coordinator. Gives the server's address. */
export async function serveLaunches(launches: OpenLaunch[], place: CliOptions): Promise<string> {
  const server = await startServerAndWorker(place);
  for (const { id, type, input } of launches) {
    const inputs = input.map((value) => `--input=${JSON.stringify(value)}`);
    await server.run(
      'workflow',
      'execute',
      '--task-queue=tasuki',
      `--workflow-id=${id}`,
      `--type=${type}`,
      ...inputs,
    );
  }
  return server.address;
}

/** The repository is its own remote, so that its snapshot holds the launches' refs. The worker has a clone. */
export async function startServerAndWorker(place: CliOptions): Promise<TemporalServer> {
  const server = await startTemporalServer(tempFolder());
  onTestFinished(() => server.stop());
  const cwd = tempFolder();
  git(cwd, 'clone', '--quiet', place.cwd, '.');
  const worker = startCli(['worker'], {
    ...place,
    cwd,
    env: { ...place.env, TEMPORAL_ADDRESS: server.address },
  });
  // A busy worker would not drain.
  onTestFinished(async () => {
    await worker.kill('SIGKILL');
  });
  await Promise.race([
    vi.waitUntil(() => worker.output.stderr.includes(' serves '), { timeout: 120_000 }),
    worker.ended.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  return server;
}

export async function openLaunchesOf(server: TemporalServer): Promise<OpenLaunch[]> {
  const ask = async (...args: string[]) => JSON.parse(await server.run('workflow', ...args, '--output=json'));
  const running = await vi.waitUntil(
    async () => {
      const found = await ask('list', '--query=ExecutionStatus="Running"');
      return found?.length > 0 && found;
    },
    { timeout: 60_000, interval: 500 },
  );
  return Promise.all(
    running.map(async ({ execution: { workflowId: id }, type }) => {
      const { events } = await ask('show', `--workflow-id=${id}`);
      const { payloads } = events[0].workflowExecutionStartedEventAttributes.input;
      const input = payloads.map(({ data }) => JSON.parse(Buffer.from(data, 'base64').toString()));
      return { id, type: type.name, input };
    }),
  );
}
