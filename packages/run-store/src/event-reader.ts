import { GrowingFile, parseJsonAs } from '@tasuki/run-system/internal';
import * as z from 'zod';
import { EVENTS_VERSION, eventsFileIn, type StoredEvent } from './event-log.ts';

const envelopeSchema = z.looseObject({
  version: z.literal(EVENTS_VERSION),
  at: z.iso.datetime(),
  type: z.string(),
});

/** Reads a run's events while any process appends to them. */
export class EventReader {
  readonly #file: GrowingFile;
  #lineNumber = 0;
  #lastAt: string | undefined;

  constructor(runFolder: string) {
    this.#file = new GrowingFile(eventsFileIn(runFolder));
  }

  /**
   * The events that have come since the last call. An unfinished last line is left for the next
   * call, and a damaged line is given as a notice, so that it cannot hide the rest of the run.
   */
  read(): StoredEvent[] {
    const lines = this.#file.readLines().split('\n').slice(0, -1);
    return lines.map((line) => this.#parse(line));
  }

  #parse(line: string): StoredEvent {
    this.#lineNumber++;
    const event = parseJsonAs(envelopeSchema, line) as StoredEvent | undefined;
    this.#lastAt = event?.at ?? this.#lastAt ?? new Date().toISOString();
    if (event) return event;
    const message = `${this.#file.path}:${this.#lineNumber}: skipped, as it is damaged or from a newer Tasuki`;
    return { version: EVENTS_VERSION, at: this.#lastAt, type: 'notice', message };
  }
}
