/** A forge's times are in whole seconds, so something may change again under the same time. */
const SETTLE_MS = 2_000;

/** What has been read about issues or pull requests, for as long as their time of change stays the same. */
export class Recent<T> {
  readonly #entries = new Map<number, { updatedAt: number; seenAt: number; isSettled: boolean; value: T }>();

  /** `forgeTime` is any time that the forge's clock is known to have reached. */
  async of(
    { number, updatedAt }: { number: number; updatedAt: number },
    forgeTime: number,
    read: () => Promise<T>,
  ): Promise<T> {
    const [entry, now] = [this.#entries.get(number), performance.now()];
    const isSame = entry?.updatedAt === updatedAt;
    if (isSame && entry.isSettled) return entry.value;
    const seenAt = isSame ? entry.seenAt : now;
    const value = await read();
    this.#entries.set(number, {
      updatedAt,
      seenAt,
      isSettled: Math.max(now - seenAt, forgeTime - updatedAt) >= SETTLE_MS,
      value,
    });
    return value;
  }

  forget(number: number): void {
    this.#entries.delete(number);
  }
}
