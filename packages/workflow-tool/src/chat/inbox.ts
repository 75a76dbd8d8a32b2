/** What the model has yet to hear: the user's prompts, and the notifications of background runs. */
export class Inbox {
  readonly #nextPrompt: () => Promise<string | undefined>;
  readonly #waiting: string[] = [];
  /** A prompt that is being typed stays asked for while a notification is dealt with. */
  #isAsking = false;
  #hasLeft = false;
  #wake = (): void => {};
  #fail: (error: unknown) => void = () => {};

  constructor(nextPrompt: () => Promise<string | undefined>) {
    this.#nextPrompt = nextPrompt;
  }

  put(message: string): void {
    this.#waiting.push(message);
    this.#wake();
  }

  /** `undefined` when the signal aborts, or the user has left and nothing more is expected. */
  async take(expectsMore: () => boolean, signal: AbortSignal): Promise<string | undefined> {
    const wake = (): void => this.#wake();
    signal.addEventListener('abort', wake);
    try {
      while (!signal.aborted) {
        if (this.#waiting.length > 0) return this.#waiting.shift();
        if (this.#hasLeft && !expectsMore()) break;
        await new Promise<void>((resolve, reject) => {
          [this.#wake, this.#fail] = [resolve, reject];
          this.#ask();
        });
      }
      return undefined;
    } finally {
      signal.removeEventListener('abort', wake);
    }
  }

  #ask(): void {
    if (this.#isAsking || this.#hasLeft) return;
    this.#isAsking = true;
    void this.#nextPrompt()
      .then(
        (prompt) => {
          this.#hasLeft = prompt === undefined;
          // The API refuses a blank message.
          if (prompt?.trim()) this.#waiting.push(prompt);
        },
        (error: unknown) => this.#fail(error),
      )
      .finally(() => {
        this.#isAsking = false;
        this.#wake();
      });
  }
}
