import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TasukiError } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import {
  lockOwner,
  makeIgnoredFolder,
  makeRunsDir,
  slotOwners,
  tryLock,
  type Lock,
  type LockClaim,
  type LockOwner,
} from '@tasuki/run-system';

export interface RunClaim extends Pick<LockClaim, 'actor' | 'shareable'> {
  /** Goes beside a shareable run, in place of waiting for it. */
  join?: boolean;
}

export interface RunLockHolder {
  path: string;
  owner: LockOwner;
}

export interface HeldRunLock {
  /** For the run's children, so that one which starts a run of its own does not wait for its parent. */
  env: Record<string, string>;
  release: () => void;
}

type RunLockAttempt = { held: HeldRunLock; busy?: undefined } | { held?: undefined; busy: RunLockHolder };

const POLL_MS = 200;

export const PRIMARY_LOCK = 'exec-run.lock';
export const JOIN_POOL = 'exec-run-join';

/**
 * One run holds the primary lock, and others may join it if it is shareable. Each side takes its own
 * lock before it looks at the other's, so two that exclude each other never both go on.
 */
export class RunLock {
  readonly #project: Project;
  readonly #claim: LockClaim;
  readonly #joins: boolean;
  readonly #primary: string;
  readonly #pool: string;

  constructor(project: Project, { join: joins = false, ...claim }: RunClaim) {
    this.#project = project;
    this.#claim = claim;
    this.#joins = joins;
    this.#primary = join(project.schedule.locksDir, PRIMARY_LOCK);
    this.#pool = join(project.schedule.locksDir, JOIN_POOL);
  }

  async tryTake(): Promise<RunLockAttempt> {
    const { env, runs, schedule } = this.#project;
    const holders = [...this.#primaryHolder(), ...this.#joiners()];
    if (holders.some(({ owner }) => owner.token && owner.token === env[runs.lockTokenVariable]))
      return { held: { env: {}, release: () => {} } };

    makeRunsDir(this.#project);
    makeIgnoredFolder(schedule.locksDir);
    let busy: RunLockHolder | undefined;
    for (const path of this.#places()) {
      const { lock, owner } = await tryLock(path, this.#claim);
      if (lock) return this.#keepUnlessExcluded(lock);
      busy = { path, owner };
    }
    if (busy) return { busy };
    throw new TasukiError(
      'invalid_input',
      '--join is disabled: run.max_concurrent_runs in exec-defaults is 1 (raise it to allow joining runs)',
    );
  }

  /** `undefined` if the signal aborts first. */
  async wait(signal: AbortSignal): Promise<HeldRunLock | undefined> {
    while (!signal.aborted) {
      const { held } = await this.tryTake();
      if (held) return held;
      await sleep(POLL_MS);
    }
    return undefined;
  }

  #places(): string[] {
    if (!this.#joins) return [this.#primary];
    return Array.from({ length: this.#project.runs.maxConcurrent - 1 }, (_, index) =>
      join(this.#pool, `slot-${index + 1}`),
    );
  }

  #keepUnlessExcluded(lock: Lock): RunLockAttempt {
    const [busy] = this.#joins
      ? this.#primaryHolder().filter(({ owner }) => !owner.shareable)
      : this.#joiners().filter(() => !this.#claim.shareable);
    if (!busy)
      return {
        held: { env: { [this.#project.runs.lockTokenVariable]: lock.token }, release: () => lock.release() },
      };
    lock.release();
    return { busy };
  }

  #primaryHolder(): RunLockHolder[] {
    const owner = lockOwner(this.#primary);
    return owner ? [{ path: this.#primary, owner }] : [];
  }

  #joiners(): RunLockHolder[] {
    return slotOwners(this.#pool).map(({ slot, owner }) => ({ path: join(this.#pool, slot), owner }));
  }
}
