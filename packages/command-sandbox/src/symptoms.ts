import { stripVTControlCharacters } from 'node:util';
import { OutputTail } from '@tasuki/run-system';

// Linux does not say what it refused. Programs do, in the words of the system's errors.
export const READ_ONLY: RegExp =
  process.platform === 'linux'
    ? /read-only file ?system|EROFS|ENOENT.*mkdir/i
    : /operation not permitted|EPERM/i;
export const UNREADABLE: RegExp = /permission denied|EACCES|no such file|ENOENT|not permitted|EPERM/i;
export const UNREACHABLE: RegExp =
  /connection refused|ECONNREFUSED|(cannot|couldn't|could not|failed to) connect|ENETUNREACH/i;
export const UNRESOLVED: RegExp =
  /(?:EAI_AGAIN|ENOTFOUND|not resolve host:|failed to resolve(?= '[^']+' \(\[Errno)|tcp: lookup|translate host name|UnknownHostException:) ["']?([\w-]+(?:\.[\w-]+)+)/i;
export const UNSET: RegExp =
  /(KEY|TOKEN|PAT)\b.*(not set|unset|missing|required|must be|empty|not defined)|(KeyError|[Mm]issing|[Ss]et the).*(KEY|TOKEN|PAT)\b/;

const ANY = new RegExp(
  [READ_ONLY, UNREADABLE, UNREACHABLE, UNRESOLVED].map(({ source }) => source).join('|'),
  'i',
);
const LONGEST_LINE = 2_000;
const MOST_LINES = 500;
/** Cargo names the file three lines above the cause. */
const LINES_BEFORE = 3;

export interface Symptom {
  line: string;
  before: readonly string[];
}

/** Keeps the lines of an output that may tell of a refusal, and its end, in flat memory. */
export class Symptoms {
  readonly #found: Symptom[] = [];
  readonly #tail = new OutputTail(64_000);
  readonly #flushes: (() => void)[] = [];

  get tail(): string {
    return this.#tail.text;
  }

  /** Takes the chunks of one stream. */
  reader(): (chunk: Buffer) => void {
    const decoder = new TextDecoder();
    let [unfinished, before] = ['', [] as string[]];
    const read = (text: string): void => {
      const lines = (unfinished + text).split('\n').map((line) => line.slice(0, LONGEST_LINE));
      unfinished = lines.pop() ?? '';
      for (const line of lines) {
        if (ANY.test(line) || UNSET.test(line)) this.#keep(line, before);
        before = [...before, line].slice(-LINES_BEFORE);
      }
    };
    this.#flushes.push(() => read('\n'));
    return (chunk) => {
      const text = decoder.decode(chunk, { stream: true });
      this.#tail.write(text);
      read(text);
    };
  }

  /** Once the outputs have ended. */
  all(): readonly Symptom[] {
    for (const flush of this.#flushes.splice(0)) flush();
    return this.#found;
  }

  #keep(line: string, before: readonly string[]): void {
    this.#found.push({ line: stripVTControlCharacters(line), before });
    if (this.#found.length > MOST_LINES) this.#found.shift();
  }
}
