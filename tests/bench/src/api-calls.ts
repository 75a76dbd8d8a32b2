import assert from 'node:assert/strict';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { startModelMock } from '@tasuki/test-kit/model-mock';
import { takeTurns, type Benchmark } from './benchmark.ts';
import { measureClaudeCode } from './claude-code.ts';
import { assertEchoed, CONCURRENCY, writeFanOut } from './fan-out.ts';
import { CLI, fromBundle, measure, type Cost } from './measure.ts';
import { installPeer } from './peers.ts';

const FEW = 1_000;
const MANY = 10_000;

export const apiCalls: Benchmark = {
  name: 'api-calls',
  description: `one-request calls at concurrency ${CONCURRENCY} on a loopback mock`,
  async run(folder) {
    const claudeCode = installPeer('claude-code');
    const home = (): string => mkdtempSync(join(folder, 'home-'));
    const { bare, few, many, claude } = await takeTurns({
      bare: { name: 'bare SDK, 1,000', rounds: 7, run: () => bareSdk(FEW, home()) },
      few: { name: 'Tasuki, 1,000', rounds: 7, run: () => workflowRun(FEW, home()) },
      many: { name: 'Tasuki, 10,000', rounds: 3, run: () => workflowRun(MANY, home()) },
      claude: {
        name: 'Claude Code, 1,000',
        rounds: 1,
        run: () => measureClaudeCode(claudeCode, FEW, home()),
      },
    });
    return {
      rows: [bare, few, many, claude],
      targets: [
        { name: "1,000: CPU against the bare SDK's", figure: few.cpuSeconds / bare.cpuSeconds, atMost: 1.6 },
        {
          name: "1,000: CPU against Claude Code's",
          figure: few.cpuSeconds / claude.cpuSeconds,
          atMost: 0.25,
        },
        { name: '10,000: CPU against that of 1,000', figure: many.cpuSeconds / few.cpuSeconds, atMost: 11 },
        { name: '10,000: peak MB', figure: many.peakMegabytes, atMost: 350 },
      ],
    };
  },
};

function bareSdk(calls: number, home: string): Promise<Cost> {
  return measureOnMock([fromBundle('bare-sdk.js'), `${calls}`, `${CONCURRENCY}`], calls, home);
}

function workflowRun(calls: number, home: string): Promise<Cost> {
  const flags = ['--agent', 'api', '--concurrency', `${CONCURRENCY}`, '--max-agents', `${calls}`, '--json'];
  return measureOnMock([CLI, 'workflow', 'run', writeFanOut(home, calls), ...flags], calls, home);
}

async function measureOnMock(argv: string[], calls: number, home: string): Promise<Cost> {
  const mock = await startModelMock();
  try {
    const env = { HOME: home, ANTHROPIC_API_KEY: 'dummy-bench-key', ANTHROPIC_BASE_URL: mock.url };
    const measured = await measure(argv, { cwd: home, env });
    assertEchoed(measured.stdout, calls);
    assert.equal(mock.requests.length, calls);
    return measured;
  } finally {
    await mock.close();
  }
}
