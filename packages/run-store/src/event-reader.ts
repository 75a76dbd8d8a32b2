import { describeProblem, messageOf } from '@tasuki/run-contracts';
import { GrowingFile, newerFormat } from '@tasuki/run-system';
import { EVENTS_VERSION, eventsFileIn, type StoredEvent } from './event-log.ts';
import { parseEvent } from './stored-event.ts';

const FORMAT = { name: 'event', version: EVENTS_VERSION };

/** Reads a run's events while any process appends to them. */
export class EventReader {
  readonly #file: GrowingFile;
  #lineNumber = 0;
  #lastAt: string | undefined;
  #isUnreadable = false;

  constructor(runFolder: string) {
    this.#file = new GrowingFile(eventsFileIn(runFolder));
  }

  /**
   * The events that have come since the last call. An unfinished last line is left for the next
   * call, and a damaged line is given as a notice, so that it cannot hide the rest of the run.
   */
  read(): StoredEvent[] {
    let text: string;
    try {
      text = this.#file.readLines();
    } catch (error) {
      const isNews = !this.#isUnreadable;
      this.#isUnreadable = true;
      return isNews
        ? [this.#notice(`${this.#file.path}: the events cannot be read: ${messageOf(error)}`)]
        : [];
    }
    const lines = text.split('\n').slice(0, -1);
    return lines.map((line) => this.#parse(line));
  }

  #parse(line: string): StoredEvent {
    this.#lineNumber++;
    const event = parseEvent(line);
    this.#lastAt = event?.at ?? this.#lastAt;
    if (event) return event;
    const location = { file: this.#file.path, line: this.#lineNumber };
    const fault = newerFormat(FORMAT, line, location) ?? { message: 'the event is damaged', location };
    return this.#notice(`skipped ${describeProblem(fault)}`);
  }

  #notice(message: string): StoredEvent {
    this.#lastAt ??= new Date().toISOString();
    return { version: EVENTS_VERSION, at: this.#lastAt, type: 'notice', message };
  }
}
