import { scheduleEventSchema } from '@tasuki/run-contracts';
import { tempFolder } from '@tasuki/test-kit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ScheduleEventLog } from './index.ts';

test('events of one task that fall in the same second are read in the order written', async () => {
  const types = fc.array(fc.constantFrom(...scheduleEventSchema.shape.type.options), { maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(types, async (written) => {
      const folder = tempFolder();
      const log = new ScheduleEventLog(folder);
      for (const [index, type] of written.entries())
        await log.append({ type, task_id: '課題/1', by: 'a b', msg: String(index) });
      const read = new ScheduleEventLog(folder).read();
      expect(read.map(({ msg }) => Number(msg))).toEqual([...written.keys()]);
      for (const { ts } of read) expect(ts).toMatch(/:\d\dZ$/);
    }),
    { seed: 7, numRuns: 40 },
  );
});

test('a tie is broken by type, as SpecDojo breaks it', () => {
  const event = (type: string) =>
    JSON.stringify({ v: 1, ts: '2026-10-08T03:15:00Z', type, task_id: 'a', by: 'b', msg: '' });
  const log = new ScheduleEventLog(
    tempFolder({ '1.json': event('unblock'), '2.json': event('block'), '3.json': event('claim') }),
  );
  expect(log.read().map(({ type }) => type)).toEqual(['claim', 'block', 'unblock']);
});

test('a damaged event is named, and never passed over', () => {
  const log = new ScheduleEventLog(tempFolder({ 'cut.json': '{"v":1,' }));
  expect(() => log.read()).toThrow(
    expect.objectContaining({
      code: 'damaged_record',
      location: { file: expect.stringContaining('cut.json') },
    }),
  );
});
