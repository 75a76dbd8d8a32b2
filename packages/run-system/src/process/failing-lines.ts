import { stripVTControlCharacters } from 'node:util';
import type { SecretMask } from '../text/secrets.ts';

/** The lower its rank, the more a line is worth its room. */
interface Line {
  number: number;
  text: string;
  rank: number;
}

/** A test runner's own word that something has failed. */
const VERDICT =
  /^\W*(not ok|Failure:|\d+\) \S)|\bFAIL(ED|URES?)?\b(?!=)|^\W*ERRORS?\b|^\s*[✗✘✕✖×●⨯] |\bpanicked at\b|^(panic:|E {3}|---- .+ ----$|_{3,} .+ _{3,}$)/;
/** Compilers and linters complain in these words, but so does the code under a test that passes. */
const COMPLAINT =
  /\b(errors?|fail(s|ed|ures?)?|fatal|traceback|not found|cannot)\b|\w(Error|Exception)\b|^\S+:\d+:/i;
/** A test that passes may have any of those words in its name. */
const SUCCESS =
  /^\s*(ok\b|[✓✔√▶] |PASS\b|--- (PASS|SKIP)|=== (RUN|CONT|PAUSE)|# Subtest)|\bPASSED\b|\.\.\. (ok|ignored)$|# (TODO|SKIP)\b|\b(Failures: 0, Errors: 0|0 failed)\b/;
/** Frames in the runtime or in installed packages, and lines with nothing to read. */
const PADDING =
  /\bnode:(internal|async_hooks)|^\s*at .*(node_modules|org\.junit|java\.base)|duration_ms|^[\s.-]*$/;

const LONGEST_LINE = 400;
const LONGEST_HELD_LINE = 64 * 1024;
const LINES_BEFORE = 3;
const LINES_AFTER = 30;
const LAST_LINES = 80;
const COMPLAINT_RANK = 6;
const SHAPES = 4_096;

/** Keeps the lines of any program's output that say what failed, wherever they are, in flat memory. */
export class FailingLines {
  readonly #mask: SecretMask;
  readonly #room: number;
  /** How often each shape of line has been seen. What repeats says less each time. */
  readonly #shapes = new Uint32Array(SHAPES);
  #kept: Line[] = [];
  /** No line of this rank or more has room any longer. */
  #cutOff = Infinity;
  readonly #last: Line[] = [];
  #failure: Line | undefined;
  /** The latest line that is not indented. A linter names a file there, once for all its faults. */
  #heading: Line | undefined;
  #unfinishedLine = '';
  #count = 0;
  /** The whole output, for as long as it fits. */
  #whole: string | undefined = '';

  /** `room` is in characters. */
  constructor(mask: SecretMask, room = 10_000) {
    this.#mask = mask;
    this.#room = room;
  }

  write(text: string): void {
    if (this.#whole !== undefined)
      this.#whole = this.#whole.length + text.length > this.#room ? undefined : this.#whole + text;
    const lines = (this.#unfinishedLine + text).split(/\r*\n|\r(?!$)/);
    this.#unfinishedLine = lines.pop() ?? '';
    for (const line of lines) this.#read(line);
    if (this.#unfinishedLine.length > LONGEST_HELD_LINE) this.#endLine();
  }

  /** Read it once the output has ended. `…` stands for lines that are left out. */
  get text(): string {
    if (this.#whole !== undefined) return this.#mask(stripVTControlCharacters(this.#whole)).trim();
    this.#endLine();
    // The end holds the summary, and is all there is to go by if no line is recognised.
    for (const line of this.#last) this.#offer(line, this.#count - line.number);
    this.#prune();
    return this.#kept
      .toSorted((a, b) => a.number - b.number)
      .flatMap(({ number, text }, index, all) =>
        number - (all[index - 1]?.number ?? 0) > 1 ? ['…', text] : text,
      )
      .join('\n');
  }

  #endLine(): void {
    this.#read(this.#unfinishedLine);
    this.#unfinishedLine = '';
  }

  #read(raw: string): void {
    const text = raw.includes('\u001b') ? stripVTControlCharacters(raw) : raw;
    const start = text.slice(0, LONGEST_LINE);
    if (PADDING.test(start)) return;
    const line: Line = { number: ++this.#count, text, rank: Infinity };
    const rank = SUCCESS.test(start) ? undefined : this.#rankOf(start);
    if (/^\S/.test(start)) this.#heading = rank === undefined ? undefined : line;
    if (rank === undefined) this.#failure = undefined;
    else {
      const { number = -Infinity, rank: cause = Infinity } = this.#failure ?? {};
      const distance = line.number - number;
      const asContext = distance <= LINES_AFTER ? cause + distance : Infinity;
      this.#offer(line, Math.min(rank, asContext));
      if (this.#heading) this.#offer(this.#heading, rank);
      if (rank < asContext) {
        this.#failure = { ...line, rank };
        // Go prints a test's messages before the line that says that it failed.
        for (const before of this.#last.slice(-LINES_BEFORE))
          if (!SUCCESS.test(before.text)) this.#offer(before, rank + 3 * (line.number - before.number));
      }
    }
    if (this.#last.push(line) > LAST_LINES) this.#last.shift();
  }

  #rankOf(text: string): number {
    const isVerdict = VERDICT.test(text);
    if (!isVerdict && !COMPLAINT.test(text)) return Infinity;
    const shape = shapeOf(text);
    const repeats = this.#shapes[shape] ?? 0;
    this.#shapes[shape] = repeats + 1;
    return isVerdict ? repeats / 10 : COMPLAINT_RANK + repeats;
  }

  #offer(line: Line, rank: number): void {
    if (rank >= Math.min(line.rank, this.#cutOff)) return;
    if (line.rank === Infinity) {
      // The copy lets go of the chunk that the line was cut from.
      line.text = Buffer.from(this.#mask(line.text).slice(0, LONGEST_LINE)).toString();
      this.#kept.push(line);
    }
    line.rank = rank;
    if (this.#kept.length > this.#room / 2) this.#prune();
  }

  #prune(): void {
    let room = this.#room;
    const ranked = this.#kept.toSorted((a, b) => a.rank - b.rank || a.number - b.number);
    // Each line may bring a mark of omission.
    this.#kept = ranked.filter(({ text }) => (room -= text.length + 3) >= 0);
    const dropped = ranked.slice(this.#kept.length);
    this.#cutOff = dropped[0]?.rank ?? this.#cutOff;
    for (const line of dropped) line.rank = Infinity;
  }
}

/** The same, for a log that is already in memory and masked. */
export function failingLinesOf(log: string, room?: number): string {
  const lines = new FailingLines((text) => text, room);
  lines.write(log);
  return lines.text;
}

/** A hash of the line without its numbers and quotations. */
function shapeOf(text: string): number {
  const words = text.replace(/\d+|'[^']*'|"[^"]*"/g, '');
  let hash = 0;
  for (let index = 0; index < words.length; index++) hash = (hash * 31 + words.charCodeAt(index)) % 1_000_003;
  return hash % SHAPES;
}
