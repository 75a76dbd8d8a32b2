import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TasukiError } from '@tasuki/run-contracts';
import { listFolder } from '../files/list-folder.ts';
import {
  askOwnerToStop,
  describeOwner,
  lockOwner,
  tryLock,
  type Lock,
  type LockClaim,
  type LockOwner,
} from './lock.ts';

const POLL_MS = 100;
const STOP_PATIENCE_MS = 60_000;

/** Waits for the lock. Gives `undefined` if the signal aborts first. */
export function waitForLock(path: string, claim: LockClaim, signal?: AbortSignal): Promise<Lock | undefined> {
  return waitForAny([path], claim, signal);
}

/** Waits for the lowest free one of `limit` locks, which all processes on the project share. `onTaken` hears of each try that fails. */
export function waitForSlot(
  pool: string,
  limit: number,
  claim: LockClaim,
  signal?: AbortSignal,
  onTaken?: (owners: readonly LockOwner[]) => void,
): Promise<Lock | undefined> {
  const slots = Array.from({ length: limit }, (_, index) => join(pool, `slot-${index + 1}`));
  return waitForAny(slots, claim, signal, onTaken);
}

/** Waits for the lock's present owner to let go. False if the time is up or the signal aborts first. */
export async function waitForRelease(
  path: string,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<boolean> {
  const deadline = Date.now() + timeoutMs;
  const token = lockOwner(path)?.token;
  while (token !== undefined && lockOwner(path)?.token === token) {
    if (signal?.aborted || Date.now() >= deadline) return false;
    await sleep(POLL_MS);
  }
  return true;
}

/** Asks the lock's owner to stop, and waits for that. False if it had none. Throws `busy`, naming `subject`. */
export async function stopOwner(path: string, subject: string): Promise<boolean> {
  const owner = askOwnerToStop(path);
  if (!owner) return false;
  if (await waitForRelease(path, STOP_PATIENCE_MS)) return true;
  throw new TasukiError('busy', `${subject} has not stopped yet, in ${describeOwner(owner)}`, {
    hint: 'The request stands. If that process is suspended, let it go on, or end it.',
  });
}

export function slotOwners(pool: string): { slot: string; owner: LockOwner }[] {
  return listFolder(pool)
    .filter((name) => /^slot-\d+$/.test(name))
    .toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .flatMap((slot) => {
      const owner = lockOwner(join(pool, slot));
      return owner ? { slot, owner } : [];
    });
}

async function waitForAny(
  paths: string[],
  claim: LockClaim,
  signal?: AbortSignal,
  onTaken?: (owners: readonly LockOwner[]) => void,
): Promise<Lock | undefined> {
  while (!signal?.aborted) {
    const owners: LockOwner[] = [];
    for (const path of paths) {
      const { lock, owner } = await tryLock(path, claim);
      if (lock) return lock;
      owners.push(owner);
    }
    onTaken?.(owners);
    await sleep(POLL_MS);
  }
  return undefined;
}
