import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startTemporalServer, temporalProgram, type TemporalServer } from '@tasuki/test-kit/temporal-server';
import type { Benchmark, Findings, Row, Target } from './benchmark.ts';
import { CLI, measure, type Place } from './measure.ts';

const SLOTS = 4;
const CALLS_A_SLOT = 6;
/** All workers share this machine's cores, which the short calls show. */
const SLEEP_SECONDS = [10, 4];
const INSTANT = { calls: 200, seconds: 0 };
/** Linux counts CPU time in hundredths of a second. */
const MS_A_TICK = 10;

const SCRIPT = `export const meta = { name: 'fan-out', description: 'Independent calls' }
return parallel(Array.from({ length: args }, (_, n) => () => agent('call ' + n)))`;

export const workers: Benchmark = {
  name: 'workers',
  description: `one workflow on workers of ${SLOTS} slots, each in a clone of its own, through a real Temporal server`,
  async run(folder) {
    if (!temporalProgram) {
      console.log(
        'Skipped: it needs "npm run setup:temporal", and TASUKI_TEST_TEMPORAL to name the temporal program.',
      );
      return { rows: [], targets: [] };
    }
    const server = await startTemporalServer(folder);
    try {
      const findings: Findings[] = [];
      for (const seconds of SLEEP_SECONDS) findings.push(await compareCrews(server, folder, seconds));
      return {
        rows: [...findings.flatMap(({ rows }) => rows), await fanOut(server, folder, 2, INSTANT)],
        targets: findings.flatMap(({ targets }) => targets),
      };
    } finally {
      await server.stop();
    }
  },
};

/** The work grows with the crew, so with linear throughput every run takes as long. */
async function compareCrews(server: TemporalServer, folder: string, seconds: number): Promise<Findings> {
  const runWith = (count: number): Promise<Row> =>
    fanOut(server, folder, count, { calls: count * SLOTS * CALLS_A_SLOT, seconds });
  const [one, two, four] = [await runWith(1), await runWith(2), await runWith(4)];
  const target = (row: Row): Target => ({
    name: `${row.name}: share of linear throughput`,
    figure: one.wallSeconds / row.wallSeconds,
    atLeast: 0.85,
  });
  return { rows: [one, two, four], targets: [target(two), target(four)] };
}

/** The row's own cost is the coordinator's, from its start to its exit. The workers are up before it. */
async function fanOut(
  server: TemporalServer,
  folder: string,
  count: number,
  { calls, seconds }: typeof INSTANT,
): Promise<Row> {
  const home = mkdtempSync(join(folder, 'home-'));
  const env = { PATH: process.env.PATH, HOME: home, TEMPORAL_ADDRESS: server.address };
  const clone = publishProject({ cwd: home, env }, `sleep ${seconds}; cat`);
  const queue = ['--queue', `${count}-workers-${seconds}-s`];
  const crew = await Promise.all(
    Array.from({ length: count }, () => startWorker({ cwd: clone(), env }, queue)),
  );
  try {
    const pids = { worker: crew.map(({ pid }) => pid), server: [server.pid] };
    const before = { worker: cpuMsOf(pids.worker), server: cpuMsOf(pids.server) };
    // Twice the slots, so that a worker never waits for the coordinator to send the next call.
    const flags = [
      '--on',
      'temporal',
      ...queue,
      '--args',
      `${calls}`,
      '--concurrency',
      `${2 * SLOTS * count}`,
    ];
    const { stdout, ...cost } = await measure([CLI, 'workflow', 'run', 'fan-out.js', '--json', ...flags], {
      cwd: clone(),
      env,
    });
    const { result } = JSON.parse(stdout) as { result: string[] };
    assert.deepEqual(
      result.map((answer) => answer.trim()),
      Array.from({ length: calls }, (_, n) => `call ${n}`),
    );
    return {
      name: `${count} × ${SLOTS} slots, ${calls} calls of ${seconds} s`,
      rounds: 1,
      ...cost,
      more: {
        'calls a second': calls / cost.wallSeconds,
        'worker ms a call': (cpuMsOf(pids.worker) - before.worker) / calls,
        'server ms a call': (cpuMsOf(pids.server) - before.server) / calls,
      },
    };
  } finally {
    await Promise.all(crew.map(({ stop }) => stop()));
  }
}

/** Makes a bare remote, and gives the way to clone it. */
function publishProject({ cwd, env }: Place, agent: string): () => string {
  const git = (...args: string[]): void => void execFileSync('git', args, { cwd, env, stdio: 'pipe' });
  git('init', 'source');
  mkdirSync(join(cwd, 'source/.tasuki'));
  writeFileSync(
    join(cwd, 'source/.tasuki/config.yaml'),
    JSON.stringify({ agents: { sleeper: { command: agent } } }),
  );
  writeFileSync(join(cwd, 'source/fan-out.js'), SCRIPT);
  git('-C', 'source', 'add', '.');
  git(
    '-C',
    'source',
    '-c',
    'user.name=Bench',
    '-c',
    'user.email=bench@example.invalid',
    'commit',
    '-m',
    'Start',
  );
  git('clone', '--bare', 'source', 'remote');
  return () => {
    const folder = mkdtempSync(join(cwd, 'clone-'));
    git('clone', 'remote', folder);
    return folder;
  };
}

async function startWorker(
  place: Place,
  flags: string[],
): Promise<{ pid?: number; stop: () => Promise<unknown> }> {
  const child = spawn(process.execPath, [CLI, 'worker', '--concurrency', `${SLOTS}`, ...flags], place);
  const ended = once(child, 'close');
  const [firstWords] = await Promise.race([once(child.stderr, 'data'), ended]);
  assert.match(String(firstWords), / serves /);
  child.stderr.resume();
  return { pid: child.pid, stop: () => (child.kill(), ended) };
}

/** Of running processes, with the children that they have waited for. */
function cpuMsOf(pids: (number | undefined)[]): number {
  const ticks = pids.flatMap((pid) =>
    readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /, '')
      .split(' ')
      .slice(11, 15),
  );
  return ticks.reduce((sum, field) => sum + Number(field), 0) * MS_A_TICK;
}
