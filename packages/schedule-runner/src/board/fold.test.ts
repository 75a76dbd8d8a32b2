import { scheduleEventSchema, type ScheduleEvent, type TaskState } from '@tasuki/run-contracts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldEvents } from './fold.ts';
import { ALLOWED_FROM, type MoveType } from './moves.ts';

const SEEDED = { seed: 20_261_225, numRuns: 300 };
const REMARKS = new Set(['note', 'estimate', 'link']);

const histories = fc
  .array(
    fc.record(
      {
        type: fc.constantFrom(...scheduleEventSchema.shape.type.options),
        task_id: fc.constantFrom('a', 'b'),
        refs: fc.record({ commit: fc.constantFrom('c1', 'c2') }),
        meta: fc.record({ n: fc.nat() }),
      },
      { requiredKeys: ['type', 'task_id'] },
    ),
    { maxLength: 30, size: 'max' },
  )
  .map((events) =>
    events.map((event, n): ScheduleEvent => ({ v: 1, ts: '', by: 'kim', msg: String(n), ...event })),
  );

const recordOf = (events: ScheduleEvent[]) => foldEvents(events).get('a');
const ofA = (events: ScheduleEvent[]) => events.filter(({ task_id }) => task_id === 'a');

test('a task’s record comes from its own events, however they are batched', () => {
  const property = fc.property(histories, fc.nat(30), (events, split) => {
    const inTwo = foldEvents(events.slice(split), foldEvents(events.slice(0, split)));
    expect(inTwo.get('a')).toEqual(recordOf(ofA(events)));
  });
  fc.assert(property, SEEDED);
});

test('each move that is allowed leads where the manual says', () => {
  const leadsTo: Record<MoveType, TaskState> = {
    claim: 'doing',
    complete: 'done',
    block: 'blocked',
    unblock: 'doing',
    release: 'todo',
    reopen: 'todo',
    cancel: 'cancelled',
  };
  const property = fc.property(histories, (events) => {
    const records = foldEvents([]);
    let state: TaskState = 'todo';
    for (const event of ofA(events)) {
      const move = event.type as MoveType;
      if (!REMARKS.has(move) && !ALLOWED_FROM[move].includes(state)) continue;
      // A started task is cancelled in two events, of which the first only lets it go.
      state = move === 'cancel' && state !== 'todo' ? 'todo' : (leadsTo[move] ?? state);
      expect(foldEvents([event], records).get('a')?.state).toBe(state);
    }
  });
  fc.assert(property, SEEDED);
});

test('a late release or a stray reopen changes nothing', () => {
  const property = fc.property(histories, fc.constantFrom('release', 'reopen'), (events, type) => {
    const before = recordOf(events);
    if (!before?.last || ALLOWED_FROM[type].includes(before.state)) return;
    const after = recordOf([...events, { ...before.last, type }]);
    expect([after?.state, after?.lastMove]).toEqual([before.state, before.lastMove]);
  });
  fc.assert(property, SEEDED);
});

test('a record keeps the latest claim, block, refs and meta, and the latest reopening', () => {
  const property = fc.property(histories, (events) => {
    const [own, record] = [ofA(events), recordOf(events)];
    if (!record) return;
    const last = (type: string) => own.findLast((event) => event.type === type);
    expect(record.claim).toBe(last('claim'));
    if (record.state === 'blocked') expect(record.lastMove).toBe(last('block'));
    expect(record.refs).toBe(own.findLast(({ refs }) => refs)?.refs);
    expect(record.meta).toBe(own.findLast(({ meta }) => meta)?.meta);
    expect(record.reopening).toBe(last('reopen'));
  });
  fc.assert(property, SEEDED);
});
