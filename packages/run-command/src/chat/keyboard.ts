import { clearLine, createInterface, cursorTo, type Interface } from 'node:readline';
import { isatty } from 'node:tty';
import type { Session } from '../session.ts';

interface Reader {
  prompt: string;
  give: (line: string | undefined) => void;
}

/** The lines of standard input, typed or piped. It is left unread until a line is wanted. */
export class Keyboard {
  readonly isTerminal: boolean;
  readonly #session: Session;
  readonly #onCtrlC: () => void;
  readonly #typedAhead: string[] = [];
  /** The last one gets the next line, so that a question goes before a prompt that was already open. */
  readonly #readers: Reader[] = [];
  #lines: Interface | undefined;
  #hasEnded = false;

  constructor(session: Session, onCtrlC: () => void) {
    this.isTerminal = isatty(0) && isatty(2);
    this.#session = session;
    this.#onCtrlC = onCtrlC;
  }

  /** `undefined` at the end of the input. */
  read(prompt: string): Promise<string | undefined> {
    const line = this.#typedAhead.shift();
    return line === undefined ? this.#wait(prompt) : Promise.resolve(line);
  }

  /** At a terminal, a line that was typed before the question is no answer to it. */
  ask(question: string, signal?: AbortSignal): Promise<string | undefined> {
    if (this.isTerminal) return this.#wait(`${question} `, signal);
    this.#session.tell(question);
    return this.#typedAhead.length > 0 ? this.read('') : this.#wait('', signal);
  }

  /** Makes `write` put its lines above the one that is being typed. */
  above(write: (text: string) => void): (text: string) => void {
    return (text) => {
      if (!this.isTerminal || this.#readers.length === 0) return write(text);
      erasePrompt();
      write(text);
      this.#showPrompt();
    };
  }

  close(): void {
    this.#lines?.close();
  }

  #wait(prompt: string, signal?: AbortSignal): Promise<string | undefined> {
    if (this.#hasEnded || signal?.aborted) return Promise.resolve(undefined);
    this.#lines ??= this.#open();
    return new Promise((resolve) => {
      const withdraw = (): void => reader.give(undefined);
      const reader: Reader = {
        prompt,
        give: (line) => {
          signal?.removeEventListener('abort', withdraw);
          this.#readers.splice(this.#readers.indexOf(reader), 1);
          this.#showPrompt();
          resolve(line);
        },
      };
      signal?.addEventListener('abort', withdraw);
      this.#readers.push(reader);
      this.#showPrompt();
    });
  }

  #open(): Interface {
    const output = this.isTerminal ? process.stderr : undefined;
    return createInterface({ input: this.#session.stdin, output, prompt: '' })
      .on('line', (line) => {
        const reader = this.#readers.at(-1);
        if (reader) reader.give(line);
        else this.#typedAhead.push(line);
      })
      .on('SIGINT', this.#onCtrlC)
      .on('close', () => {
        this.#hasEnded = true;
        if (this.isTerminal) erasePrompt();
        for (const reader of this.#readers.toReversed()) reader.give(undefined);
      });
  }

  #showPrompt(): void {
    if (this.#hasEnded) return;
    this.#lines?.setPrompt(this.#readers.at(-1)?.prompt ?? '');
    this.#lines?.prompt(true);
  }
}

function erasePrompt(): void {
  cursorTo(process.stderr, 0);
  clearLine(process.stderr, 0);
}
