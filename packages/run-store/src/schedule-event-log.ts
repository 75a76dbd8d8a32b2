import { randomBytes } from 'node:crypto';
import { basename, join, sep } from 'node:path';
import {
  isTasukiError,
  scheduleEventSchema,
  type ScheduleEvent,
  type TasukiError,
} from '@tasuki/run-contracts';
import { listFolder, readStored, writeAtomically, type StoredFormat } from '@tasuki/run-system';
import * as z from 'zod';

export type NewScheduleEvent = Omit<ScheduleEvent, 'v' | 'ts'>;

interface Entry {
  name: string;
  time: number;
  event: ScheduleEvent;
}

const FORMAT: StoredFormat<ScheduleEvent> = {
  name: 'task event',
  version: 1,
  versionKey: 'v',
  schema: scheduleEventSchema,
  remedy: 'Mend the file, or move it out of this folder.',
};

/** From this many events on, compiling their schema takes less time than it saves. */
const WORTH_COMPILING = 500;

/** The end of a file's name, after its task's id. */
const NAME_END = /_[a-z]+_[\da-f]{4}\.json$/;

/** How events of one second are ordered. SpecDojo reads them this way, so it cannot change. */
const RANKS: Record<ScheduleEvent['type'], number> = {
  claim: 1,
  note: 2,
  block: 3,
  complete: 3,
  estimate: 3,
  link: 3,
  unblock: 4,
  reopen: 4,
  release: 5,
  cancel: 5,
};

/** A folder with one JSON file for each event. */
export class ScheduleEventLog {
  readonly #folder: string;
  /** By name. */
  readonly #entries = new Map<string, Entry>();
  #sorted: Entry[] = [];
  #events: readonly ScheduleEvent[] = [];
  #faults = new Map<string, TasukiError>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /**
   * All sound events, in order: see `faultsOf` for the rest. A file never changes, so each is parsed
   * once. Throws for one that cannot be read, if its name does not say whose it is. While the events
   * stay the same, so does the array.
   */
  read(): readonly ScheduleEvent[] {
    const names = listFolder(this.#folder);
    const unknown = names.filter((name) => !this.#entries.has(name));
    this.#faults = new Map();
    if (names.length - unknown.length < this.#entries.size) this.#keepOnly(new Set(names));
    const format =
      unknown.length < WORTH_COMPILING ? FORMAT : { ...FORMAT, schema: z.compile(FORMAT.schema) };
    this.#add(unknown.flatMap((name) => (name.endsWith('.json') ? this.#parse(name, format) : [])));
    return this.#events;
  }

  /** By task, why one of its events could not be read last time. Its state is then unknown. */
  faultsOf(taskIds: readonly string[]): Map<string, TasukiError> {
    const faults = new Map<string, TasukiError>();
    for (const [stem, fault] of this.#faults) {
      for (const id of taskIds) if (stem.endsWith(`_${slug(id)}`)) faults.set(id, fault);
    }
    return faults;
  }

  /** The caller holds the schedule's lock, and has called `read` under it. */
  async append(details: NewScheduleEvent): Promise<ScheduleEvent> {
    const { path, text, event } = this.draft(details);
    await writeAtomically(path, text);
    this.#add([{ name: basename(path), time: Date.parse(event.ts), event }]);
    return event;
  }

  /** The file that would come next after the events that were last read. Nothing is written. */
  draft(details: NewScheduleEvent): { path: string; text: string; event: ScheduleEvent } {
    const ts = new Date(this.#timeFor(details)).toISOString().replace('.000', '');
    const event: ScheduleEvent = { v: 1, ts, ...details };
    const stem = [ts.replace(/[-:]/g, ''), slug(event.by), slug(event.task_id), event.type].join('_');
    let name: string;
    do name = `${stem}_${randomBytes(2).toString('hex')}.json`;
    while (this.#entries.has(name));
    return { path: join(this.#folder, name), text: `${JSON.stringify(event, null, 2)}\n`, event };
  }

  /** Of the events that were last read. */
  filesOf(taskId: string): string[] {
    return this.#sorted.flatMap(({ name, event }) =>
      event.task_id === taskId ? join(this.#folder, name) : [],
    );
  }

  #add(entries: readonly Entry[]): void {
    // A read may have found the file before its write had ended.
    const added = entries.filter(({ name }) => !this.#entries.has(name));
    for (const entry of added) this.#entries.set(entry.name, entry);
    if (added.length > 0) this.#setOrder(this.#sorted.concat(added).sort(inOrder));
  }

  /** Git removes events, as when the user switches branch. */
  #keepOnly(names: ReadonlySet<string>): void {
    for (const name of this.#entries.keys()) if (!names.has(name)) this.#entries.delete(name);
    this.#setOrder(this.#sorted.filter(({ name }) => names.has(name)));
  }

  #setOrder(sorted: Entry[]): void {
    this.#sorted = sorted;
    this.#events = sorted.map(({ event }) => event);
  }

  /** Now, or as many seconds later as it takes to sort after the task's other events. */
  #timeFor({ task_id, type }: NewScheduleEvent): number {
    let earliest = Math.floor(Date.now() / 1000) * 1000;
    for (const { time, event } of this.#sorted) {
      if (event.task_id !== task_id) continue;
      const second = Math.ceil(time / 1000) * 1000;
      earliest = Math.max(earliest, RANKS[type] > RANKS[event.type] ? second : second + 1000);
    }
    return earliest;
  }

  #parse(name: string, format: typeof FORMAT): Entry[] {
    try {
      const event = readStored(format, `${this.#folder}${sep}${name}`);
      return event ? [{ name, time: Date.parse(event.ts), event }] : [];
    } catch (error) {
      if (!isTasukiError(error) || !NAME_END.test(name)) throw error;
      this.#faults.set(name.replace(NAME_END, ''), error);
      return [];
    }
  }
}

function inOrder(a: Entry, b: Entry): number {
  return a.time - b.time || RANKS[a.event.type] - RANKS[b.event.type] || (a.name < b.name ? -1 : 1);
}

function slug(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, '-')
    .replace(/[^\w.-]/g, '_')
    .slice(0, 80);
}
