import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RunEvent } from '@tasuki/run-contracts';
import { tempFolder } from '@tasuki/test-kit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { StoredEvent } from './event-log.ts';
import { EventReader } from './event-reader.ts';
import { RunFold } from './run-fold.ts';

const SEEDED = { seed: 20_261_225, numRuns: 300 };

// Few ids, so that events meet. They come in any order, as after kills and skipped lines.
const callId = fc.integer({ min: 1, max: 3 });
const taskId = fc.constantFrom('a', 'b');
const text = fc.string({ unit: 'binary', maxLength: 4 });
const stage = fc.constantFrom('prepare', 'executor', 'parent_validation', 'integrate');
const usage = fc.record({
  inputTokens: fc.nat(99),
  outputTokens: fc.nat(99),
  costUsd: fc.option(fc.nat(9), { freq: 30 }),
});
const call = { callId, label: text, phase: fc.constantFrom('Find', 'Fix') };
const of = (type: RunEvent['type'], fields: Record<string, fc.Arbitrary<unknown>>) =>
  fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true });
const ofAgent = (owner: Record<string, fc.Arbitrary<unknown>>) => [
  of('agent_launched', { ...owner, agent: text }),
  of('agent_spent', { ...owner, usage }),
  of('agent_repairing', { ...owner, agent: text, problem: text }),
  of('agent_waiting', { ...owner, provider: fc.constantFrom('p', 'q'), message: text, until: fc.nat() }),
];
const status = fc.constantFrom('blocked', 'deferred', 'interrupted');

const histories = fc
  .array(
    fc.oneof(
      of('run_started', { runId: text, name: text, attempt: fc.nat(3) }),
      of('run_ended', { status: fc.constantFrom('completed', 'paused') }),
      of('notice', { message: text }),
      of('call_queued', call),
      of('call_started', call),
      of('call_ended', { ...call, state: fc.constantFrom('done', 'cached', 'failed') }),
      of('task_started', { taskId, title: text, resumed: fc.boolean() }),
      of('stage_started', { taskId, stage }),
      of('check_ended', { taskId, check: text, passed: fc.boolean(), durationMs: fc.nat(), logPath: text }),
      of('task_ended', { outcome: fc.record({ taskId, status, stage, reason: text, usage }) }),
      ...ofAgent({ callId }),
      ...ofAgent({ taskId }),
    ),
    { minLength: 1, maxLength: 60, size: 'max' },
  )
  .map((events) =>
    events.map((event, n) => ({ version: 1, at: new Date(n).toISOString(), ...event }) as StoredEvent),
  );

function foldOf(events: readonly StoredEvent[]) {
  const fold = new RunFold();
  for (const event of events) fold.add(event);
  return fold;
}

const linesOf = (events: readonly unknown[]) => events.map((event) => `${JSON.stringify(event)}\n`).join('');

test('the total is all that was spent, and is unknown if any price is', () => {
  const property = fc.property(histories, (events) => {
    const spent = events.flatMap((event) => (event.type === 'agent_spent' ? event.usage : []));
    const sum = (key: keyof (typeof spent)[number]) =>
      spent.reduce((total, part) => total + (part[key] ?? NaN), 0);
    expect(foldOf(events).view.usage).toEqual({
      inputTokens: sum('inputTokens'),
      outputTokens: sum('outputTokens'),
      costUsd: Number.isNaN(sum('costUsd')) ? null : sum('costUsd'),
    });
  });
  fc.assert(property, SEEDED);
});

test('the view has each call of the last attempt once, in the order first heard of', () => {
  const property = fc.property(histories, (events) => {
    const attempt = events.slice(events.findLastIndex(({ type }) => type === 'run_started') + 1);
    const ids = attempt.flatMap((event) => ('label' in event ? (event.callId ?? []) : []));
    expect(foldOf(events).view.calls.map((shown) => shown.callId)).toEqual([...new Set(ids)]);
  });
  fc.assert(property, SEEDED);
});

test('within an attempt, a provider’s wait is open for just as long as something waits for it', () => {
  const property = fc.property(histories, (events) => {
    const fold = new RunFold();
    for (const event of events.filter(({ type }) => type !== 'run_started')) {
      fold.add(event);
      const { calls, tasks, waits } = fold.view;
      const open = waits.flatMap(({ provider, endedAt }) => (endedAt === undefined ? provider : []));
      const shown = [...calls, ...tasks.flatMap(({ stages }) => stages)];
      expect(open.toSorted()).toEqual(
        [...new Set(shown.flatMap(({ waitingFor }) => waitingFor ?? []))].toSorted(),
      );
    }
  });
  fc.assert(property, SEEDED);
});

test('once its process has gone, nothing of a run shows as going on', () => {
  const property = fc.property(histories, (events) => {
    const fold = foldOf(events);
    fold.interrupt();
    const { calls, tasks, waits } = fold.view;
    const parts = [...calls, ...tasks.flatMap(({ stages }) => stages)];
    expect(parts.filter(({ state }) => state === 'running' || state === 'queued')).toEqual([]);
    expect([fold.view, ...parts, ...tasks, ...waits].filter(({ endedAt }) => endedAt === undefined)).toEqual(
      [],
    );
  });
  fc.assert(property, SEEDED);
});

test('a follower gets the same events wherever the writes are split', () => {
  const folder = tempFolder();
  const file = join(folder, 'events.jsonl');
  const property = fc.property(histories, fc.array(fc.nat(), { maxLength: 5 }), (events, splits) => {
    writeFileSync(file, '');
    const [reader, bytes] = [new EventReader(folder), Buffer.from(linesOf(events))];
    const ends = [...splits.map((at) => at % bytes.length).toSorted((a, b) => a - b), bytes.length];
    const read = ends.flatMap((end, n) => {
      appendFileSync(file, bytes.subarray(ends[n - 1] ?? 0, end));
      return reader.read();
    });
    expect(linesOf(read)).toBe(linesOf(events));
  });
  fc.assert(property, { ...SEEDED, numRuns: 60 });
});

test('an event with a field lost or changed is skipped or harmless, and hides no other', () => {
  const folder = tempFolder();
  const wrong = fc.constantFrom(undefined, null, 'text', 7, {}, []);
  const property = fc.property(histories, fc.noBias(fc.nat()), wrong, (events, pick, value) => {
    const harmed = events.map((event) => {
      const keys = Object.keys(event);
      return { ...event, [keys[pick % keys.length]!]: value };
    });
    writeFileSync(join(folder, 'events.jsonl'), linesOf([...harmed, ...events]));

    const read = new EventReader(folder).read();
    expect(linesOf(read.slice(harmed.length))).toBe(linesOf(events));
    expect(foldOf(read).view.usage.outputTokens).not.toBeNaN();
  });
  fc.assert(property, { ...SEEDED, numRuns: 100 });
});
