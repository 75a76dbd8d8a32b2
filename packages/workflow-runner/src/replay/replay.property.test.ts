import { readFileSync, truncateSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readJournal } from '@tasuki/run-store';
import { git, tempRepository, writeFiles } from '@tasuki/test-kit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ModelPlayer } from '../../test/model-player.ts';
import { judge, scenarios, type Agent, type WorkflowAttempt, type Player } from '../../test/replay-oracle.ts';
import { SHAPES, type Shape, type TracedCall } from '../../test/script-shapes.ts';
import { CRASH, edited, Workbench } from '../../test/workbench.ts';
import type { ResumeOptions } from '../index.ts';

const seed = Number(process.env.TASUKI_TEST_SEED ?? 20_261_225);
const numRuns = Number(process.env.TASUKI_TEST_RUNS ?? 2);
const timeout = 120_000 + numRuns * 20_000;
const shapes = Object.entries(SHAPES).map(([name, shape], index) => ({ name, shape, index }));

test.for(shapes.filter(({ shape }) => !shape.tasks))(
  '$name, by the rules alone: no result is wrong or stale, and no finished call is paid for twice',
  { timeout },
  async ({ shape, index }) => {
    const property = fc.asyncProperty(scenarios, (attempts) => judge(new ModelPlayer(), shape, attempts));
    await fc.assert(property, { seed: seed + index, numRuns: 100 * numRuns });
  },
);

test.for(shapes)('$name, through the whole runner: the same holds', { timeout }, async ({ shape, index }) => {
  const property = fc.asyncProperty(scenarios, async (attempts) => {
    const player = new RealPlayer(shape);
    await judge(player, shape, attempts);
    expect(player.asked).toEqual([...new Set(player.asked)]);
    if (shape.tasks) expect(player.landings()).toBe(shape.tasks);
  });
  await fc.assert(property, { seed: seed + index, numRuns, endOnFailure: true });
});

class RealPlayer implements Player {
  readonly asked: string[] = [];
  readonly #bench: Workbench;

  constructor({ tasks }: Shape) {
    this.#bench = new Workbench(undefined, tasks ? tempRepository() : undefined);
  }

  async play(
    body: string,
    { delays, prefix, retryFailed }: WorkflowAttempt,
    agent: Agent,
  ): Promise<TracedCall[]> {
    const bench = this.#bench;
    bench.behave = async ({ prompt, logPath = '', env, cwd }) => {
      if (env?.TASUKI_TASK_ID) {
        writeFiles(cwd, { [`${env.TASUKI_TASK_ID}.txt`]: prompt });
        return 'done';
      }
      const callId = Number(basename(logPath, '.log'));
      const started = bench.events.find((event) => event.type === 'call_started' && event.callId === callId);
      await sleep(delays[callId % delays.length]);
      return agent(prompt, started && 'label' in started ? started.label : '') ?? CRASH;
    };
    const options: ResumeOptions = {
      replay: prefix ? 'prefix' : 'causal',
      allow: ['edit', 'shell'],
      ask: async ({ id }) => String(this.asked.push(id)),
    };
    const report = await (bench.runId
      ? bench.resume({ ...edited(body), ...options, retryFailed })
      : bench.run(body, options));
    expect(report.problem).toBeUndefined();
    return report.result as unknown as TracedCall[];
  }

  records() {
    return readJournal(this.#bench.fileOfRun('journal.jsonl')).records;
  }

  /** At any byte. */
  crash(percent: number): void {
    const file = this.#bench.fileOfRun('journal.jsonl');
    const text = readFileSync(file, 'latin1');
    const start = text.indexOf('\n', text.lastIndexOf('{"type":"attempt"')) + 1;
    truncateSync(file, start + Math.floor(((text.length - 2 - start) * percent) / 100));
  }

  landings(): number {
    return Number(git(this.#bench.cwd, 'rev-list', '--count', '--grep=^Tasuki-Task:', 'HEAD'));
  }
}
