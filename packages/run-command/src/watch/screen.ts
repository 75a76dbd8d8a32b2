import type { WriteStream } from 'node:tty';

export interface Canvas {
  columns: number;
  rows: number;
  colours: boolean;
  /** Counts the frames, for what turns. */
  frame: number;
}

/** Gives the lines of one frame, which must fit the canvas. */
export type Painter = (canvas: Canvas) => string[];

interface Redrawer {
  (frame: string): void;
  clear: () => void;
}

const FRAME_MS = 100;

/** The bottom of a terminal, where one view is drawn again and again while lines scroll by above it. */
export class Screen {
  readonly #stream: WriteStream;
  readonly #env: NodeJS.ProcessEnv;
  #redraw: Redrawer | undefined;
  #paint: Painter | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isDrawn = false;
  #borrowers = 0;
  #frame = 0;

  /** `undefined` where a redrawn view would come out as litter: in a pipe, in CI, on a dumb terminal. */
  static of(stream: WriteStream, env: NodeJS.ProcessEnv): Screen | undefined {
    const isCi = env.CI !== undefined && !['', '0', 'false'].includes(env.CI);
    const canRedraw = stream.isTTY && stream.columns > 0 && stream.rows > 0 && env.TERM !== 'dumb';
    return canRedraw && !isCi ? new Screen(stream, env) : undefined;
  }

  private constructor(stream: WriteStream, env: NodeJS.ProcessEnv) {
    this.#stream = stream;
    this.#env = env;
  }

  async show(paint: Painter): Promise<void> {
    const { createLogUpdate } = await import('log-update');
    // A hidden cursor would stay hidden after a kill.
    this.#redraw ??= createLogUpdate(this.#stream, { showCursor: true });
    this.#paint = paint;
    this.#timer ??= setInterval(() => this.#draw(), FRAME_MS).unref();
  }

  hide(): void {
    this.makeRoom();
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  /** Call it before any other write to the terminal. The view comes back with the next frame. */
  makeRoom(): void {
    if (this.#isDrawn) this.#redraw?.clear();
    this.#isDrawn = false;
  }

  /** Keeps the view away while `work` has the terminal, as for a prompt. */
  async lend<T>(work: () => Promise<T>): Promise<T> {
    this.makeRoom();
    this.#borrowers++;
    try {
      return await work();
    } finally {
      this.#borrowers--;
    }
  }

  #draw(): void {
    if (this.#borrowers > 0 || !this.#paint) return;
    const { columns, rows } = this.#stream;
    // The cursor needs a row, and some terminals wrap a line that reaches the last column.
    const canvas = {
      columns: columns - 1,
      rows: rows - 1,
      colours: this.#stream.hasColors(this.#env),
      frame: this.#frame++,
    };
    this.#redraw?.(this.#paint(canvas).join('\n'));
    this.#isDrawn = true;
  }
}
