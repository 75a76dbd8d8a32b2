const SHORTEST_MS = 300;
const REST_PER_WORK = 4;

/**
 * Shares what is costly to read among all requests. A reading is used for four times as long as it
 * took, so that however large the project, watching it leaves most of the processor to its agents.
 */
export class Readings {
  #generation = 0;

  of<T>(read: () => T | Promise<T>): () => Promise<T> {
    let last: { value: Promise<T>; generation: number; staleAt: number } | undefined;
    return () => {
      const startedAt = performance.now();
      if (last?.generation === this.#generation && startedAt < last.staleAt) return last.value;
      const value = Promise.resolve()
        .then(read)
        .finally(() => {
          const now = performance.now();
          reading.staleAt = now + Math.max(SHORTEST_MS, REST_PER_WORK * (now - startedAt));
        });
      const reading = { value, generation: this.#generation, staleAt: Infinity };
      last = reading;
      return value;
    };
  }

  /** After an action, so that the page shows its effect at once. */
  forget(): void {
    this.#generation++;
  }
}
