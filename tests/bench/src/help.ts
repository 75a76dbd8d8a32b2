import assert from 'node:assert/strict';
import { takeTurns, type Benchmark } from './benchmark.ts';
import { CLI, measureShell, type Cost } from './measure.ts';

const ROUNDS = 7;
/** One start is too short for a clock that counts in hundredths of a second. */
const STARTS = 20;

export const help: Benchmark = {
  name: 'help',
  description: `one start, as the mean of ${STARTS} in a row`,
  async run(folder) {
    const start = async (argv: string[], output: RegExp): Promise<Cost> => {
      const { stdout, ...cost } = await measureShell(
        '"$@" && '.repeat(STARTS) + 'true',
        [process.execPath, ...argv],
        { cwd: folder, env: { HOME: folder } },
      );
      assert.match(stdout, output);
      return { ...cost, wallSeconds: cost.wallSeconds / STARTS, cpuSeconds: cost.cpuSeconds / STARTS };
    };
    const { node, tasuki } = await takeTurns({
      node: { name: 'node -e 0', rounds: ROUNDS, run: () => start(['-e', '0'], /^$/) },
      tasuki: { name: 'tasuki --help', rounds: ROUNDS, run: () => start([CLI, '--help'], /^Usage: tasuki/) },
    });
    const figure = tasuki.cpuSeconds / node.cpuSeconds;
    return { rows: [node, tasuki], targets: [{ name: "CPU against Node's own start", figure, atMost: 2 }] };
  },
};
