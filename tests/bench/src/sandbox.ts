import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { sandboxCommands } from '@tasuki/command-sandbox';
import type { CommandRunner } from '@tasuki/run-contracts';
import { localCommands, runCommand, throughShell } from '@tasuki/run-system';
import { takeTurns, type Benchmark, type Contender } from './benchmark.ts';

const ROUNDS = 41;

export const sandbox: Benchmark = {
  name: 'sandbox',
  description: 'one check that does nothing, from its start to its end. CPU and memory are Tasuki’s own',
  async run(folder) {
    const [checkout, tasks, HOME] = [join(folder, 'checkout'), join(folder, 'tasks'), join(folder, 'home')];
    const cwd = join(tasks, 'own');
    for (const path of [join(checkout, '.git'), cwd, join(HOME, '.ssh'), join(HOME, '.aws')])
      mkdirSync(path, { recursive: true });
    const env = { PATH: process.env.PATH, HOME };
    const confined = sandboxCommands({ checkout, readOnly: [tasks], env, onNotice: assert.fail });

    const contender = (name: string, commands: CommandRunner): Contender => ({
      name,
      rounds: ROUNDS,
      async run() {
        const [startedAt, cpu] = [performance.now(), process.cpuUsage()];
        const end = await runCommand(commands, { purpose: 'check', argv: throughShell('true'), cwd, env });
        const [wallSeconds, { user, system }] = [
          (performance.now() - startedAt) / 1000,
          process.cpuUsage(cpu),
        ];
        assert.deepEqual(end, { kind: 'exited', code: 0 });
        return {
          wallSeconds,
          cpuSeconds: (user + system) / 1e6,
          peakMegabytes: process.memoryUsage.rss() / 2 ** 20,
        };
      },
    });
    const first = { name: 'the first in a sandbox', rounds: 1, ...(await contender('', confined).run()) };
    const { plain, inside } = await takeTurns({
      plain: contender('plain', localCommands),
      inside: contender('in a sandbox', confined),
    });
    const figure = (inside.wallSeconds - plain.wallSeconds) * 1000;
    return {
      rows: [plain, inside, first],
      targets: [{ name: 'ms more than a plain command', figure, atMost: 75 }],
    };
  },
};
