import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isTasukiError, toProblem, type JournalRecord, type JsonValue } from '@tasuki/run-contracts';
import { tempFolder } from '@tasuki/test-kit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DiskReserve } from './disk-reserve.ts';
import { JournalWriter, readJournal } from './index.ts';

const at = '2026-01-01T00:00:00.000Z';
const ATTEMPT: JournalRecord = {
  type: 'attempt',
  at,
  cwd: '../..',
  script: { file: 'main.js', copy: '0a.js' },
  settings: { concurrency: 1, maxAgents: 9, allow: [], wait: true, replay: 'causal' },
  newScript: true,
  retryFailed: false,
};

/** A sequence of calls with these answers. */
function recordsOf(values: JsonValue[]): JournalRecord[] {
  const call = { kind: 'agent', content: 'c', options: 'o', occurrence: 1, label: '襷' } as const;
  return [
    ATTEMPT,
    ...values.flatMap((value, cause): JournalRecord[] => [
      { type: 'issued', id: cause + 1, cause, ...call },
      { type: 'settled', id: cause + 1, at, value, spent: 0 },
    ]),
  ];
}

async function write(file: string, records: JournalRecord[], wholeBytes = 0): Promise<void> {
  const writer = await JournalWriter.open(file, wholeBytes, new DiskReserve(dirname(file)));
  records.forEach((record) => writer.append(record));
  await writer.commit();
  await writer.close();
}

test('a journal cut at any byte gives the whole records before the cut, and can be continued', async () => {
  const file = join(tempFolder(), 'journal.jsonl');
  const values = fc.array(fc.jsonValue({ stringUnit: 'binary', maxDepth: 2 }), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(values, fc.noBias(fc.nat()), async (answers, cut) => {
      const records = recordsOf(JSON.parse(JSON.stringify(answers)));
      await write(file, records);
      const whole = readFileSync(file);
      const length = cut % (whole.length + 1);
      writeFileSync(file, whole.subarray(0, length));

      // A line that lacks only its newline is whole, and the first line is the header.
      const lines = whole.subarray(0, length + 1).filter((byte) => byte === 0x0a).length;
      const read = readJournal(file);
      expect(read.records).toEqual(records.slice(0, Math.max(lines - 1, 0)));

      await write(file, records.slice(read.records.length), read.wholeBytes);
      expect(readFileSync(file).equals(whole)).toBe(true);
    }),
    { seed: 20_261_225, numRuns: 100 },
  );
});

test('a changed byte or a lost line is named with its line, unless every record is as it was', async () => {
  const file = join(tempFolder(), 'journal.jsonl');
  const records = recordsOf(['a', { b: [1] }, null]);
  await write(file, records);
  const whole = readFileSync(file);
  const lineAt = (at: number) => whole.subarray(0, at).filter((byte) => byte === 0x0a).length + 1;
  const readAfter = (harmed: Buffer | string) => {
    writeFileSync(file, harmed);
    try {
      return { read: readJournal(file).records };
    } catch (error) {
      expect(isTasukiError(error)).toBe(true);
      return { line: toProblem(error).location?.line };
    }
  };

  // The last byte is left alone: without its newline, the last line counts as torn.
  const changes = fc.property(fc.noBias(fc.nat(whole.length - 2)), fc.nat(255), (at, byte) => {
    const { read = records, line = lineAt(at) } = readAfter(Buffer.from(whole).fill(byte, at, at + 1));
    expect(read).toEqual(records);
    // The hint says to delete from that line on, which must spare all that is before the damage.
    expect(line).toBe(lineAt(at));
  });
  fc.assert(changes, { seed: 20_261_225, numRuns: 500 });

  const lines = whole.toString().split('\n');
  for (let lost = 0; lost < records.length; lost++)
    expect(readAfter(lines.toSpliced(lost, 1).join('\n'))).toEqual({ line: lost + 1 });
});

test.for<[string, (lines: string[]) => string[], number, string]>([
  ['a line that is no record', (lines) => lines.with(2, '{"type":"iss'), 3, 'not a record'],
  ['a damaged last line that has its newline', (lines) => lines.with(5, '{'), 6, 'not a record'],
  ['a changed answer', (lines) => lines.with(3, lines[3].replace('"a"', '"x"')), 4, 'has changed'],
  ['a missing line', (lines) => lines.toSpliced(2, 1), 3, 'does not follow'],
  ['a finished call that is issued again', (lines) => lines.toSpliced(4, 0, lines[2]), 5, 'does not follow'],
  ['a missing start', (lines) => lines.toSpliced(1, 1), 2, 'does not follow'],
  ['a later format', (lines) => lines.with(0, '{"type":"journal","version":3}'), 1, 'format version 3'],
])('%s is named with its line', async ([, damage, line, cause]) => {
  const file = join(tempFolder(), 'journal.jsonl');
  await write(file, recordsOf(['a', 'b']));
  writeFileSync(file, damage(readFileSync(file, 'utf8').split('\n')).join('\n'));

  expect(() => readJournal(file)).toThrow(
    expect.objectContaining({
      code: cause.includes('version') ? 'newer_format' : 'damaged_record',
      location: { file, line },
      message: expect.stringContaining(cause),
    }),
  );
});

test('a line whose checksum was taken out may be edited, and CRLF line ends are no change', async () => {
  const file = join(tempFolder(), 'journal.jsonl');
  await write(file, recordsOf(['a', { crc: 1 }]));
  const edited = readFileSync(file, 'utf8').replace(/"a"(.*),"crc":\d+/, '"x"$1');
  writeFileSync(file, edited.replaceAll('\n', '\r\n'));
  expect(readJournal(file).records).toEqual(recordsOf(['x', { crc: 1 }]));
});

test('a journal that cannot be written is named', async () => {
  const file = join(tempFolder({ run: 'a file in the way' }), 'run/journal.jsonl');
  await expect(JournalWriter.open(file, 0, new DiskReserve(tempFolder()))).rejects.toMatchObject({
    code: 'storage_failed',
    location: { file },
  });
});

test('a journal of version 1 is read whole, and becomes version 2 when it is continued', async () => {
  const [folder, records] = [tempFolder(), recordsOf(['a'])];
  const file = join(folder, 'journal.jsonl');
  writeFileSync(
    file,
    [{ type: 'journal', version: 1 }, ...records].map((record) => `${JSON.stringify(record)}\n`).join(''),
  );
  const writer = await JournalWriter.open(file, readJournal(file).wholeBytes, new DiskReserve(folder));
  writer.append(ATTEMPT);
  await writer.close();

  expect(readFileSync(file, 'utf8')).toMatch(/^\{"type":"journal","version":2\}\n/);
  expect(readJournal(file).records).toEqual([...records, ATTEMPT]);
});
