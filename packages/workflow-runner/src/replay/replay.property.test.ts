import { readFileSync, truncateSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { git, tempRepository } from '@tasuki/test-kit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bodyOf, CALL_NAMES, SHAPES, type Shape, type TracedCall } from '../../test/script-shapes.ts';
import { CRASH, edited, Workbench } from '../../test/workbench.ts';
import type { ResumeOptions } from '../index.ts';

// Every answer is unique, and the agent notes what it was asked and what the call depended on.
// The oracle sets those notes against what the script saw, and knows nothing of keys or causes.

const seed = Number(process.env.TASUKI_TEST_SEED ?? 20_261_225);
const numRuns = Number(process.env.TASUKI_TEST_RUNS ?? 3);

const callName = fc.constantFrom(...CALL_NAMES);
const rarely = <T>(value: fc.Arbitrary<T>) => fc.oneof(fc.constant(undefined), fc.constant(undefined), value);
const attempt = fc.record({
  change: fc.oneof(fc.constant('none'), fc.constant('undo'), callName),
  failing: rarely(callName),
  delays: fc.array(fc.nat(8), { minLength: 7, maxLength: 7 }),
  /** How much of the attempt's part of the journal survives, in per cent of its bytes. */
  crashAt: fc.option(fc.noBias(fc.nat(99)), { nil: undefined, freq: 2 }),
  prefix: fc.nat(5).map((roll) => roll === 5),
  retryFailed: fc.nat(5).map((roll) => roll === 5),
});
type Attempt = typeof attempt extends fc.Arbitrary<infer T> ? T : never;

interface Past {
  attempt: Attempt;
  trace: TracedCall[];
}

test.for(Object.entries(SHAPES).map(([name, shape], index) => ({ name, shape, index })))(
  '$name: no result is wrong or stale, and no finished call is paid for twice',
  { timeout: 60_000 + numRuns * 10_000 },
  async ({ shape, index }) => {
    const scenario = fc.array(attempt, { minLength: 4, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(scenario, (attempts) => play(shape, attempts)),
      { seed: seed + index, numRuns, endOnFailure: true },
    );
  },
);

async function play(shape: Shape, attempts: Attempt[]): Promise<void> {
  const bench = new Workbench(undefined, shape.tasks ? tempRepository() : undefined);
  const asked: string[] = [];
  const notes = new Map<string, Pick<TracedCall, 'prompt' | 'after'>>();
  const scripts: Record<string, number>[] = [{}];
  let past: Past | undefined;

  for (const [number, now] of attempts.entries()) {
    const before = scripts.at(-1);
    if (now.change === 'undo' && scripts.length > 1) scripts.pop();
    if (now.change !== 'undo' && now.change !== 'none') scripts.push({ ...before, [now.change]: number + 1 });
    const body = bodyOf(shape, scripts.at(-1) ?? {});
    const undone = now.change === 'undo' && scripts.at(-1) !== before;
    const mustKeep = past && !undone ? answersToKeep(shape, past, now, wholeLines(bench)) : [];

    instruct(bench, now, notes);
    const options: ResumeOptions = {
      replay: now.prefix ? 'prefix' : 'causal',
      retryFailed: now.retryFailed,
      allow: ['edit', 'shell'],
      ask: async ({ id }) => String(asked.push(id)),
    };
    const report = await (past ? bench.resume({ ...edited(body), ...options }) : bench.run(body, options));
    expect(report.problem).toBeUndefined();

    const trace = report.result as unknown as TracedCall[];
    const answered = trace.filter(({ got }) => !isFailure(got));
    // A command prints something new each time, so the first sight of its output is the attempt that ran it.
    for (const { got, prompt, after } of answered)
      if (prompt === 'sh' && !notes.has(got)) notes.set(got, { prompt, after });
    for (const { got, prompt, after } of answered) expect(notes.get(got), got).toEqual({ prompt, after });
    expect(new Set(answered.map(({ got }) => got)).size).toBe(answered.length);
    expect(answered.map(({ got }) => got)).toEqual(expect.arrayContaining(mustKeep));

    if (now.crashAt !== undefined) crash(bench, now.crashAt);
    past = { attempt: now, trace };
  }
  expect(asked).toEqual([...new Set(asked)]);
  if (shape.tasks)
    expect(git(bench.cwd, 'rev-list', '--count', '--grep=^Tasuki-Task:', 'HEAD')).toBe(String(shape.tasks));
}

function instruct(bench: Workbench, { delays, failing }: Attempt, notes: Map<string, unknown>): void {
  bench.behave = async ({ prompt, logPath = '', env }) => {
    if (env?.TASUKI_TASK_ID) return 'done';
    const callId = Number(basename(logPath, '.log'));
    const started = bench.events.find((event) => event.type === 'call_started' && event.callId === callId);
    const { name, after } = JSON.parse(started && 'label' in started ? started.label : '');
    const answer = `t${notes.size}`;
    notes.set(answer, { prompt, after });
    await sleep(delays[notes.size % delays.length]);
    return name === failing ? CRASH : answer;
  };
}

/** The last attempt's answers that reached the disk, and follow from no edit and no failure that is tried again. */
function answersToKeep(
  shape: Shape,
  { attempt: last, trace }: Past,
  now: Attempt,
  journal: string,
): string[] {
  if (last.prefix || now.prefix) return [];
  const retries = last.crashAt === undefined || now.retryFailed;
  const isEdit = now.change !== 'none' && now.change !== 'undo';
  const broken = new Set<string>();
  for (const { name, got, after } of trace) {
    if (name === now.change || (retries && isFailure(got)) || after.some((one) => broken.has(one)))
      broken.add(got);
  }
  if (!shape.structured && (isEdit || (retries && journal.includes('"failure"')))) return [];
  return trace.map(({ got }) => got).filter((got) => !broken.has(got) && journal.includes(`:"${got}"`));
}

function isFailure(got: string): boolean {
  return got.endsWith('!');
}

function wholeLines(bench: Workbench): string {
  const text = readFileSync(bench.fileOfRun('journal.jsonl'), 'latin1');
  return text.slice(0, text.lastIndexOf('\n'));
}

/** Cuts the journal at any byte between the start of the last attempt and the record of its end. */
function crash(bench: Workbench, percent: number): void {
  const text = wholeLines(bench);
  const start = text.indexOf('\n', text.lastIndexOf('{"type":"attempt"')) + 1;
  const end = text.length - 1;
  truncateSync(bench.fileOfRun('journal.jsonl'), start + Math.floor(((end - start) * percent) / 100));
}
