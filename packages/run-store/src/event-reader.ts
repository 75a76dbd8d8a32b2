import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { parseJsonAs, unlessMissing } from '@tasuki/run-system';
import * as z from 'zod';
import { EVENTS_VERSION, eventsFileIn, stamped, type StoredEvent } from './event-log.ts';

const envelopeSchema = z.looseObject({
  version: z.literal(EVENTS_VERSION),
  at: z.iso.datetime(),
  type: z.string(),
});

/** Reads a run's events while any process appends to them. */
export class EventReader {
  readonly #path: string;
  #offset = 0;
  #lineNumber = 0;

  constructor(runFolder: string) {
    this.#path = eventsFileIn(runFolder);
  }

  /**
   * The events that have come since the last call. An unfinished last line is left for the next
   * call, and a damaged line is given as a notice, so that it cannot hide the rest of the run.
   */
  read(): StoredEvent[] {
    const bytes = unlessMissing(() => readFrom(this.#path, this.#offset)) ?? Buffer.alloc(0);
    const wholeBytes = bytes.lastIndexOf('\n') + 1;
    this.#offset += wholeBytes;
    const lines = bytes.toString('utf8', 0, wholeBytes).split('\n').slice(0, -1);
    return lines.map((line) => this.#parse(line));
  }

  #parse(line: string): StoredEvent {
    this.#lineNumber++;
    const event = parseJsonAs(envelopeSchema, line);
    if (event) return event as StoredEvent;
    const message = `${this.#path}:${this.#lineNumber}: skipped, as it is damaged or from a newer Tasuki`;
    return stamped({ type: 'notice', message });
  }
}

function readFrom(path: string, offset: number): Buffer {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(Math.max(fstatSync(file).size - offset, 0));
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, offset));
  } finally {
    closeSync(file);
  }
}
