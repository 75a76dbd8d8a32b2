import { grpcCodeOf, UNAVAILABLE } from '../outages.ts';
import type { Server } from './server.ts';

const ASK_EVERY_MS = 3_000;
/** A lost worker's open poll may swallow one question. */
const MISSES_BEFORE_TELLING = 2;

type Notify = (message: string) => void;

/** While launches are open, tells the user once when the server or the last worker has gone, and when it is back. */
export class OutageWatcher {
  readonly #server: Server;
  readonly #queue: string;
  readonly #open = new Map<string, Notify>();
  #timer: NodeJS.Timeout | undefined;
  #misses = 0;

  constructor(server: Server, queue: string) {
    this.#server = server;
    this.#queue = queue;
  }

  async during<T>(workflowId: string, notify: Notify, work: () => Promise<T>): Promise<T> {
    this.#open.set(workflowId, notify);
    this.#timer ??= setInterval(() => void this.#look(), ASK_EVERY_MS);
    try {
      return await work();
    } finally {
      this.#open.delete(workflowId);
      if (this.#open.size === 0) {
        clearInterval(this.#timer);
        this.#timer = undefined;
      }
    }
  }

  async #look(): Promise<void> {
    const [oldest] = this.#open.keys();
    if (oldest === undefined) return;
    try {
      await this.#server.askOnce((client) => client.workflow.getHandle(oldest).query('served'), ASK_EVERY_MS);
      if (this.#misses >= MISSES_BEFORE_TELLING) this.#tell('a worker answers again');
      this.#misses = 0;
    } catch (error) {
      if (!this.#open.has(oldest) || ++this.#misses !== MISSES_BEFORE_TELLING) return;
      const silent =
        grpcCodeOf(error) === UNAVAILABLE
          ? `the Temporal server at ${this.#server.address} does not answer`
          : `no worker answers on the queue "${this.#queue}"`;
      this.#tell(`${silent}, so the calls wait`);
    }
  }

  #tell(message: string): void {
    const [notify] = this.#open.values();
    notify?.(message);
  }
}
