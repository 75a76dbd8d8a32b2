import type { InputRecord, JournalRecord, WritingRecord } from '@tasuki/run-contracts';

/** What a journal says of the checkout's files, folded. An `order` is a record's place in the journal. */
export class FileHistory {
  readonly inputs: Map<string, InputRecord> = new Map();
  /** By call, until it is known what that call wrote. */
  readonly writing: Map<number, WritingRecord[]> = new Map();
  /** How the run last left each file that it changed. */
  readonly written: Map<string, { hash: string | null; order: number; unsure?: boolean }> = new Map();
  /** All that the run has changed, in order. Attempts count from 1. */
  readonly changes: { attempt: number; calls: number[]; files: [path: string, hash: string | null][] }[] = [];
  readonly outdated: Set<number> = new Set();
  /** `changedAt` is the order of the last look that found someone else's change. */
  tree: { hash: string; changedAt: number } | undefined;
  #attempt = 0;
  /** After a kill, writes are found by a later attempt than the one that made them. */
  #writingAttempt = 0;

  add(record: JournalRecord, order: number): void {
    switch (record.type) {
      case 'attempt':
        this.#attempt++;
        break;
      case 'input':
        this.inputs.set(record.key, record);
        break;
      case 'writing':
        this.#writingAttempt = this.#attempt;
        this.writing.set(record.id, [...(this.writing.get(record.id) ?? []), record]);
        break;
      case 'wrote':
        this.changes.push({ attempt: this.#writingAttempt, calls: record.calls, files: record.files });
        for (const id of record.calls) this.writing.delete(id);
        for (const [path, hash] of record.files)
          this.written.set(path, { hash, order, unsure: record.unsure });
        break;
      case 'outdated':
        for (const id of record.calls) this.outdated.add(id);
        break;
      case 'tree': {
        const { hash, changedAt } = this.tree ?? { hash: record.hash, changedAt: -1 };
        this.tree = { hash: record.hash, changedAt: record.own || hash === record.hash ? changedAt : order };
        break;
      }
      default:
    }
  }
}
