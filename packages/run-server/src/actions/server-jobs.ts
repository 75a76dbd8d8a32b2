import { TasukiError, toProblem, type Problem } from '@tasuki/run-contracts';

/** Calls `report` to answer the page early and carry on. Otherwise, what it gives is the answer. */
export type ServerJob = (signal: AbortSignal, report: (news: Problem) => void) => Promise<Problem>;

/** What the page's buttons have started in this process, by the id of the run or the task. */
export class ServerJobs {
  readonly #going = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  readonly #lateFaults = new Map<string, Problem>();
  readonly #closing = new AbortController();

  get ids(): string[] {
    return [...this.#going.keys()];
  }

  /** Of jobs that failed after the page had its answer. Each stays until it is tried again. */
  get lateFaults(): Problem[] {
    return [...this.#lateFaults.values()];
  }

  start(id: string, job: ServerJob): Promise<Problem> {
    this.#closing.signal.throwIfAborted();
    if (this.#going.has(id)) throw new TasukiError('busy', `This server is already at work on ${id}.`);
    this.#lateFaults.delete(id);
    return new Promise((resolve, reject) => {
      const stop = new AbortController();
      let hasReported = false;
      const report = (news: Problem): void => {
        hasReported = true;
        resolve(news);
      };
      const fail = (error: unknown): void => {
        const problem = toProblem(error);
        if (hasReported) this.#lateFaults.set(id, { ...problem, message: `${id}: ${problem.message}` });
        reject(error);
      };
      const ended = job(stop.signal, report)
        .finally(() => this.#going.delete(id))
        .then(report, fail);
      this.#going.set(id, { stop, ended });
    });
  }

  async ended(id: string): Promise<void> {
    await this.#going.get(id)?.ended;
  }

  /** False if this server was not at work on it. */
  async stop(id: string): Promise<boolean> {
    const job = this.#going.get(id);
    job?.stop.abort();
    await job?.ended;
    return job !== undefined;
  }

  async stopAll(): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.ids.map((id) => this.stop(id)));
  }
}
