import { JOURNAL_VERSION, journalRecordSchema, TasukiError, type JournalRecord } from '@tasuki/run-contracts';
import { parseJsonAs, readStoredBytes, refuseNewer } from '@tasuki/run-system';
import * as z from 'zod';
import { failsChecksum } from './journal-line.ts';

export interface JournalContent {
  records: JournalRecord[];
  /** Where the last whole record ends. */
  wholeBytes: number;
}

interface Line {
  text: string;
  number: number;
  end: number;
  terminated: boolean;
}

const NEWLINE = 0x0a;
/** Version 2 only added to the records of version 1. */
const headerSchema = z.object({ type: z.literal('journal'), version: z.literal([1, JOURNAL_VERSION]) });
const FORMAT = { name: 'journal', version: JOURNAL_VERSION, remedy: 'Restore the file, or start a new run.' };

/** Forgives a torn last line, which a kill can leave. Any other damage is an error. */
export function readJournal(file: string): JournalContent {
  const content: JournalContent = { records: [], wholeBytes: 0 };
  const calls = new Map<number, 'issued' | 'settled'>();
  for (const line of linesOf(readStoredBytes(FORMAT, file) ?? Buffer.alloc(0))) {
    if (line.number === 1) refuseNewer(FORMAT, line.text, { file, line: 1 });
    const record =
      line.number === 1 ? parseJsonAs(headerSchema, line.text) : parseJsonAs(journalRecordSchema, line.text);
    if (!record && !line.terminated) break;
    if (!record) throw damaged(file, line, 'this line is not a record');
    if (failsChecksum(line.text)) throw damaged(file, line, 'this line has changed since it was written');
    content.wholeBytes = line.end;
    if (record.type === 'journal') continue;
    if (!followsFrom(calls, record) || (content.records.length === 0 && record.type !== 'attempt')) {
      throw damaged(file, line, 'this line does not follow from those before it');
    }
    if (record.type === 'issued' || record.type === 'settled') calls.set(record.id, record.type);
    content.records.push(record);
  }
  return content;
}

function* linesOf(bytes: Buffer): Generator<Line> {
  for (let start = 0, number = 1; start < bytes.length; number++) {
    const newline = bytes.indexOf(NEWLINE, start);
    const end = newline < 0 ? bytes.length : newline + 1;
    yield { text: bytes.toString('utf8', start, end), number, end, terminated: newline >= 0 };
    start = end;
  }
}

function followsFrom(calls: Map<number, 'issued' | 'settled'>, record: JournalRecord): boolean {
  if (record.type === 'issued') {
    return (
      calls.get(record.id) !== 'settled' && (record.cause === 0 || calls.get(record.cause) === 'settled')
    );
  }
  if (record.type === 'reused') return calls.get(record.id) === 'settled';
  return !('id' in record) || calls.get(record.id) === 'issued';
}

function damaged(file: string, { number }: Line, detail: string): TasukiError {
  return new TasukiError('damaged_record', `the journal is damaged: ${detail}`, {
    location: { file, line: number },
    hint: `Restore the file, or delete it from line ${number} on: the calls recorded before that stay cached.`,
  });
}
