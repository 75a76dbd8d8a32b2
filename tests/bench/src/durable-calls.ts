import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { takeTurns, type Benchmark } from './benchmark.ts';
import { CLI, fromBundle, measure, type Cost, type Measured } from './measure.ts';
import { installPeer } from './peers.ts';

const LANES = 16;
const ANSWER_LENGTH = 1_024;
const RUN_CALLS = 10_000;
const RESUMED_CALLS = 1_000;

/** The twin of ../peers/langgraph-steps.mjs. */
const SCRIPT = `export const meta = { name: 'lanes', description: 'Many calls that do nothing' };
let next = 0;
let characters = 0;
const lane = async () => {
  while (next < args) {
    const answer = await agent('call ' + next++);
    characters += answer.length;
  }
};
await Promise.all(Array.from({ length: ${LANES} }, lane));
return characters;
`;

/** Each works in an empty folder. `resume` first records a run, which is not measured. */
interface Engine {
  run(calls: number, home: string): Promise<Measured>;
  resume(calls: number, home: string): Promise<Measured>;
}

export const durableCalls: Benchmark = {
  name: 'durable-calls',
  description: `10,000 calls that do nothing, in ${LANES} lanes`,
  async run(folder) {
    const peer = langGraph();
    const run = (engine: Engine) => async (): Promise<Cost> =>
      checked(await engine.run(RUN_CALLS, newHome(folder)), { calls: RUN_CALLS, live: RUN_CALLS });
    const { ours, theirs } = await takeTurns({
      theirs: { name: 'LangGraph with SQLite', rounds: 1, run: run(peer) },
      ours: { name: 'Tasuki', rounds: 5, run: run(tasuki) },
    });
    const figure = ours.cpuSeconds / theirs.cpuSeconds;
    return { rows: [theirs, ours], targets: [{ name: "CPU against LangGraph's", figure, atMost: 0.2 }] };
  },
};

export const resume: Benchmark = {
  name: 'resume',
  description: 'a new process replays 1,000 finished calls',
  async run(folder) {
    const peer = langGraph();
    const run = (engine: Engine) => async (): Promise<Cost> =>
      checked(await engine.resume(RESUMED_CALLS, newHome(folder)), { calls: RESUMED_CALLS, live: 0 });
    const { ours, theirs } = await takeTurns({
      theirs: { name: 'LangGraph with SQLite', rounds: 7, run: run(peer) },
      ours: { name: 'tasuki workflow resume', rounds: 7, run: run(tasuki) },
    });
    const figure = ours.cpuSeconds / theirs.cpuSeconds;
    return { rows: [theirs, ours], targets: [{ name: "CPU against LangGraph's", figure, atMost: 0.5 }] };
  },
};

const tasuki: Engine = {
  run(calls, home) {
    writeFileSync(join(home, 'lanes.js'), SCRIPT);
    return measureIn(home, [fromBundle('no-op-calls.js'), 'lanes.js', `${calls}`, `${LANES}`]);
  },
  async resume(calls, home) {
    const { runId } = JSON.parse((await this.run(calls, home)).stdout) as { runId: string };
    return measureIn(home, [CLI, 'workflow', 'resume', runId, '--json']);
  },
};

function langGraph(): Engine {
  const program = join(installPeer('langgraph'), 'langgraph-steps.mjs');
  copyFileSync(fromBundle('../peers/langgraph-steps.mjs'), program);
  const inMode = (mode: string, calls: number, home: string): Promise<Measured> =>
    measureIn(home, [program, mode, `${calls}`, `${LANES}`]);
  return {
    run: (calls, home) => inMode('run', calls, home),
    async resume(calls, home) {
      await inMode('pause', calls, home);
      return inMode('resume', calls, home);
    },
  };
}

function newHome(folder: string): string {
  return mkdtempSync(join(folder, 'home-'));
}

function measureIn(home: string, argv: string[]): Promise<Measured> {
  return measure(argv, { cwd: home, env: { HOME: home } });
}

/** The script must have seen every answer, and only `live` of the calls may have run. */
function checked(measured: Measured, { calls, live }: { calls: number; live: number }): Cost {
  const report = JSON.parse(measured.stdout) as { result: unknown; calls: { live: number } };
  assert.equal(report.result, calls * ANSWER_LENGTH);
  assert.equal(report.calls.live, live);
  return measured;
}
