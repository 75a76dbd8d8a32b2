import { randomBytes } from 'node:crypto';
import { rmSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TasukiError } from '@tasuki/run-contracts';
import { isOutOfSpace, unlessMissing, unwritable } from '@tasuki/run-system';

const RESERVE_BYTES = 4 * 2 ** 20;

/**
 * A file that holds some disk space back. When the disk fills, it makes way for the results that
 * have been paid for, and no run goes on until there is room to hold it again.
 */
export class DiskReserve {
  readonly #runsDir: string;
  readonly #file: string;

  constructor(runsDir: string) {
    this.#runsDir = runsDir;
    this.#file = join(runsDir, 'reserve');
  }

  /** Throws `storage_failed` unless the reserve is there, or can be made, with as much again to work in. */
  keep(): void {
    const isHeld = statSync(this.#file, { throwIfNoEntry: false })?.size === RESERVE_BYTES;
    const shortage = this.#shortOf(isHeld ? RESERVE_BYTES : 2 * RESERVE_BYTES);
    if (shortage) throw shortage;
    if (isHeld) return;
    try {
      // A file system that compresses would give zeros no space.
      writeFileSync(this.#file, randomBytes(RESERVE_BYTES));
    } catch (cause) {
      throw unwritable(this.#file, cause);
    }
  }

  /** Makes way for a write that failed for lack of space. Any other failure is thrown again. */
  spendOn(failure: unknown): void {
    if (!isOutOfSpace(failure)) throw failure;
    rmSync(this.#file, { force: true });
  }

  /** Set while the disk is so full that it is the likely cause of any program's failure. */
  shortage(): TasukiError | undefined {
    return this.#shortOf(RESERVE_BYTES);
  }

  #shortOf(bytes: number): TasukiError | undefined {
    const { blocks = 0, bavail = 0, bsize = 0 } = unlessMissing(() => statfsSync(this.#runsDir)) ?? {};
    // Some network file systems give no figures.
    if (blocks === 0 || bavail * bsize >= bytes) return undefined;
    return unwritable(this.#runsDir, `the disk is full, with less than ${bytes / 2 ** 20} MB free`);
  }
}
