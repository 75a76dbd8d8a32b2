import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import {
  isTasukiError,
  scheduleEventSchema,
  type ScheduleEvent,
  type TasukiError,
} from '@tasuki/run-contracts';
import { writeAtomically } from '@tasuki/run-system';
import { readStored, unlessMissing, type StoredFormat } from '@tasuki/run-system/internal';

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
  #entries = new Map<string, Entry>();
  #faults = new Map<string, TasukiError>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /**
   * All sound events, in order: see `faultsOf` for the rest. A file never changes, so each is parsed
   * once. Throws for one that cannot be read, if its name does not say whose it is.
   */
  read(): ScheduleEvent[] {
    const names = (unlessMissing(() => readdirSync(this.#folder)) ?? []).filter((name) =>
      name.endsWith('.json'),
    );
    this.#faults = new Map();
    const entries = names.flatMap((name) => this.#entries.get(name) ?? this.#parse(name));
    this.#entries = new Map(entries.map((entry) => [entry.name, entry]));
    return entries.sort(inOrder).map(({ event }) => event);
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
    this.#removeTornWrites();
    this.#entries.set(basename(path), { name: basename(path), time: Date.parse(event.ts), event });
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
    return [...this.#entries.values()].flatMap(({ name, event }) =>
      event.task_id === taskId ? join(this.#folder, name) : [],
    );
  }

  /** A writer that was killed leaves its temporary file, in a folder that git may track. */
  #removeTornWrites(): void {
    for (const name of readdirSync(this.#folder))
      if (/_[\da-f]{4}\.json\.\d+$/.test(name)) rmSync(join(this.#folder, name), { force: true });
  }

  /** Now, or as many seconds later as it takes to sort after the task's other events. */
  #timeFor({ task_id, type }: NewScheduleEvent): number {
    let earliest = Math.floor(Date.now() / 1000) * 1000;
    for (const { time, event } of this.#entries.values()) {
      if (event.task_id !== task_id) continue;
      const second = Math.ceil(time / 1000) * 1000;
      earliest = Math.max(earliest, RANKS[type] > RANKS[event.type] ? second : second + 1000);
    }
    return earliest;
  }

  #parse(name: string): Entry[] {
    try {
      const event = readStored(FORMAT, join(this.#folder, name));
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
