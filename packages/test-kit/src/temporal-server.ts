import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

export interface TemporalServer {
  address: string;
  port: number;
  pid: number | undefined;
  /** Runs Temporal's own command against this server, and gives its output. */
  run(...args: string[]): Promise<string>;
  stop(): Promise<void>;
}

/** The `temporal` program that the tests and the benchmark may use. Nothing looks for one by itself. */
export const temporalProgram: string | undefined = process.env.TASUKI_TEST_TEMPORAL || undefined;

const START_TRIES = 600;

/** Starts Temporal's development server on the loopback address. With `durable`, its state stays in `home`. */
export async function startTemporalServer(
  home: string,
  options: { port?: number; durable?: boolean } = {},
): Promise<TemporalServer> {
  const program = temporalProgram;
  if (!program) throw new Error('Set TASUKI_TEST_TEMPORAL to the path of the temporal program');
  const port = options.port ?? (await freePort());
  const [address, env] = [`127.0.0.1:${port}`, { HOME: home }];
  const flags = [
    '--headless',
    '--ip=127.0.0.1',
    `--port=${port}`,
    '--log-level=never',
    '--dynamic-config-value=frontend.enableServerVersionCheck=false',
    ...(options.durable ? [`--db-filename=${join(home, 'temporal.db')}`] : []),
  ];
  const child = spawn(program, ['server', 'start-dev', ...flags], { env, stdio: 'ignore' });
  const ended = once(child, 'close');
  const server: TemporalServer = {
    address,
    port,
    pid: child.pid,
    run: async (...args) =>
      (await promisify(execFile)(program, [...args, `--address=${address}`], { env, maxBuffer: Infinity }))
        .stdout,
    stop: async () => {
      child.kill('SIGKILL');
      await ended;
    },
  };
  const isUp = (): Promise<boolean> => server.run('workflow', 'count').then(Boolean, () => false);
  for (let tries = 0; tries < START_TRIES && child.exitCode === null; tries++) {
    if (await isUp()) return server;
    await sleep(200);
  }
  await server.stop();
  throw new Error(`The Temporal server did not start on ${address}`);
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
