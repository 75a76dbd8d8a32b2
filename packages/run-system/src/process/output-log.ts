import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { SecretMask } from '../text/secrets.ts';

const DEFAULT_LOG_BYTES = 10 * 1024 * 1024;
const LONGEST_HELD_LINE = 64 * 1024;

/** Appends output to a file as it arrives, with secrets masked, up to a cap. */
export class OutputLog {
  readonly #mask: SecretMask;
  readonly #maxBytes: number;
  readonly #file: number;
  /** Held back so that a secret which spans two chunks is still masked. */
  #unfinishedLine = '';
  #written = 0;
  #full = false;

  constructor(path: string, mask: SecretMask, maxBytes: number = DEFAULT_LOG_BYTES) {
    mkdirSync(dirname(path), { recursive: true });
    this.#file = openSync(path, 'a', 0o600);
    this.#mask = mask;
    this.#maxBytes = maxBytes;
  }

  /** Never throws: a log that cannot be written must not cost the work that it describes. */
  write(text: string): void {
    if (this.#full) return;
    const held = this.#unfinishedLine + text;
    const lineEnd = held.lastIndexOf('\n') + 1;
    const cut = held.length - lineEnd > LONGEST_HELD_LINE ? held.length : lineEnd;
    this.#unfinishedLine = held.slice(cut);
    this.#append(held.slice(0, cut));
  }

  close(): void {
    this.#append(this.#unfinishedLine);
    this.#full = true;
    closeSync(this.#file);
  }

  #append(text: string): void {
    if (this.#full || text === '') return;
    const bytes = Buffer.from(this.#mask(text));
    const room = this.#maxBytes - this.#written;
    this.#written += bytes.length;
    this.#full = bytes.length > room;
    try {
      writeFileSync(this.#file, bytes.subarray(0, room));
      if (this.#full)
        writeFileSync(this.#file, `\n[log capped at ${this.#maxBytes} bytes; the rest was dropped]\n`);
    } catch {
      this.#full = true;
    }
  }
}
