/** Keeps the end of a stream of any size, in flat memory. */
export class OutputTail {
  readonly #maxLength: number;
  #text = '';
  #seen = 0;

  constructor(maxLength: number) {
    this.#maxLength = maxLength;
  }

  write(text: string): void {
    this.#seen += text.length;
    this.#text += text;
    if (this.#text.length > 2 * this.#maxLength) this.#text = this.text;
  }

  get text(): string {
    return this.#text.slice(-this.#maxLength);
  }

  get truncated(): boolean {
    return this.#seen > this.#maxLength;
  }
}
