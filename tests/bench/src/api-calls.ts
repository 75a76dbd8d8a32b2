import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startModelMock } from '@tasuki/test-kit/model-mock';
import { medianRow, type Benchmark } from './benchmark.ts';
import { CLI, fromBundle, measure, type Cost } from './measure.ts';

const CALLS = 1_000;
const CONCURRENCY = 16;
const ROUNDS = 5;
const ANSWERS = Array.from({ length: CALLS }, (_, index) => `echo:call ${index}`);
const SCRIPT = `export const meta = { name: 'fan-out', description: 'Many one-request agents' };
return parallel(Array.from({ length: ${CALLS} }, (_, index) => () => agent('call ' + index)));
`;

export const apiCalls: Benchmark = {
  name: 'api-calls',
  description: `${CALLS} calls at concurrency ${CONCURRENCY} on a loopback mock, medians of ${ROUNDS}`,
  async run(folder) {
    const mock = await startModelMock();
    const env = { HOME: folder, ANTHROPIC_API_KEY: 'dummy-bench-key', ANTHROPIC_BASE_URL: mock.url };
    const measureChecked = async (argv: string[], requests: number): Promise<Cost & { runId: string }> => {
      const before = mock.requests.length;
      const { stdout, ...cost } = await measure(argv, { cwd: folder, env });
      const { result, runId } = JSON.parse(stdout) as { result: unknown; runId: string };
      assert.deepEqual(result, ANSWERS);
      assert.equal(mock.requests.length - before, requests);
      return { ...cost, runId };
    };

    writeFileSync(join(folder, 'fan-out.js'), SCRIPT);
    const costs: Record<'bare' | 'run' | 'resume', Cost[]> = { bare: [], run: [], resume: [] };
    try {
      // They take turns, so that a change in the machine's load falls on all alike.
      for (let round = 0; round < ROUNDS; round++) {
        costs.bare.push(
          await measureChecked([fromBundle('bare-sdk.js'), `${CALLS}`, `${CONCURRENCY}`], CALLS),
        );
        const flags = ['--agent', 'api', '--concurrency', `${CONCURRENCY}`, '--json'];
        const run = await measureChecked([CLI, 'workflow', 'run', 'fan-out.js', ...flags], CALLS);
        costs.run.push(run);
        costs.resume.push(await measureChecked([CLI, 'workflow', 'resume', run.runId, '--json'], 0));
      }
    } finally {
      await mock.close();
    }
    const [bare, run] = [medianRow('bare SDK', costs.bare), medianRow('workflow run', costs.run)];
    return {
      rows: [bare, run, medianRow('workflow resume, all cached', costs.resume)],
      targets: [
        {
          name: "CPU, as a multiple of the bare SDK's",
          figure: run.cpuSeconds / bare.cpuSeconds,
          atMost: 1.6,
        },
      ],
    };
  },
};
