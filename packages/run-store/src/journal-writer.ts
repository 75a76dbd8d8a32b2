import { ftruncateSync, writeFileSync } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { JOURNAL_VERSION, type JournalRecord, type TasukiError } from '@tasuki/run-contracts';
import { unwritable } from '@tasuki/run-system';
import type { DiskReserve } from './disk-reserve.ts';
import { toLine } from './journal-line.ts';

const HEADER_BYTES = 256;

/** Appends records. Each survives a kill at once, and a power cut after the next `commit`. */
export class JournalWriter {
  readonly #path: string;
  readonly #file: FileHandle;
  readonly #reserve: DiskReserve;
  #wholeBytes: number;
  #failure: TasukiError | undefined;
  #lastSync: Promise<void> = Promise.resolve();
  #nextSync: Promise<void> | undefined;

  /** `wholeBytes` is where the last whole record ends: a torn line beyond it is cut off. */
  static async open(path: string, wholeBytes: number, reserve: DiskReserve): Promise<JournalWriter> {
    try {
      const writer = new JournalWriter(path, await open(path, 'a+', 0o600), wholeBytes, reserve);
      await (wholeBytes === 0 ? writer.#begin() : writer.#continue());
      return writer;
    } catch (cause) {
      throw unwritable(path, cause);
    }
  }

  private constructor(path: string, file: FileHandle, wholeBytes: number, reserve: DiskReserve) {
    this.#path = path;
    this.#file = file;
    this.#wholeBytes = wholeBytes;
    this.#reserve = reserve;
  }

  /** Never throws: a failed write makes every later `commit` reject. */
  append(record: JournalRecord): void {
    this.#write(toLine(record));
  }

  /** Resolves when all that was appended is on disk. Callers that wait together share one sync. */
  async commit(): Promise<void> {
    this.#nextSync ??= this.#lastSync.then(() => {
      this.#nextSync = undefined;
      return this.#file.datasync().catch((cause: unknown) => this.#fail(cause));
    });
    this.#lastSync = this.#nextSync;
    await this.#nextSync;
    if (this.#failure) throw this.#failure;
  }

  async close(): Promise<void> {
    await this.#lastSync;
    await this.#file.close();
  }

  async #begin(): Promise<void> {
    await this.#file.truncate(0);
    this.#write(`${JSON.stringify({ type: 'journal', version: JOURNAL_VERSION })}\n`);
    // A new file is only as durable as the folder entries that lead to it.
    for (const folder of [dirname(this.#path), dirname(dirname(this.#path))]) {
      const handle = await open(folder, 'r');
      await handle.sync().finally(() => handle.close());
    }
  }

  async #continue(): Promise<void> {
    await this.#file.truncate(this.#wholeBytes);
    const { buffer } = await this.#file.read(Buffer.alloc(1), 0, 1, this.#wholeBytes - 1);
    if (buffer.toString() !== '\n') this.#write('\n');
    await this.#raiseVersion();
  }

  /** So that an earlier release refuses the journal as newer, and does not take the new records for damage. */
  async #raiseVersion(): Promise<void> {
    const { buffer } = await this.#file.read(Buffer.alloc(HEADER_BYTES), 0, HEADER_BYTES, 0);
    const [before] = /^.*"version"\s*:\s*(?=1\b)/.exec(buffer.toString('latin1')) ?? [];
    if (before === undefined) return;
    // A file that is open for appending cannot be written in the middle.
    const file = await open(this.#path, 'r+');
    await file.write(String(JOURNAL_VERSION), before.length).finally(() => file.close());
  }

  #write(text: string): void {
    // Nothing may follow a partial write, which can then be forgiven as a torn last line.
    if (this.#failure) return;
    try {
      this.#writeWhole(Buffer.from(text));
    } catch (cause) {
      this.#fail(cause);
    }
  }

  #writeWhole(bytes: Buffer): void {
    try {
      writeFileSync(this.#file.fd, bytes);
    } catch (failure) {
      this.#reserve.spendOn(failure);
      ftruncateSync(this.#file.fd, this.#wholeBytes);
      writeFileSync(this.#file.fd, bytes);
    }
    this.#wholeBytes += bytes.length;
  }

  #fail(cause: unknown): void {
    this.#failure ??= unwritable(this.#path, cause);
  }
}
