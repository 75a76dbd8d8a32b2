import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { unlessMissing } from './error-code.ts';

/** Reads what any process appends to a file, which need not exist yet. */
export class GrowingFile {
  readonly path: string;
  #offset = 0;

  constructor(path: string) {
    this.path = path;
  }

  /** The whole lines that have come since the last read, each with its line end. */
  readLines(): string {
    const bytes = this.#unread();
    return this.#take(bytes.subarray(0, bytes.lastIndexOf('\n') + 1));
  }

  /** The same with an unfinished last line, for when the writer has gone. */
  readRest(): string {
    return this.#take(this.#unread());
  }

  #take(bytes: Buffer): string {
    this.#offset += bytes.length;
    return bytes.toString();
  }

  #unread(): Buffer {
    const file = unlessMissing(() => openSync(this.path, 'r'));
    if (file === undefined) return Buffer.alloc(0);
    try {
      const bytes = Buffer.alloc(Math.max(fstatSync(file).size - this.#offset, 0));
      return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, this.#offset));
    } finally {
      closeSync(file);
    }
  }
}
