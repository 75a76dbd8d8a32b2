import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Checkout } from './checkout.ts';
import { statOf } from './hash-files.ts';
import { readStatus } from './status.ts';

export interface CheckoutChanges {
  /** Files that have been written or removed, and not committed. A landing or a switch of branch leaves none. */
  changed: string[];
  /** The same for files that git ignores. Folders that it ignores as a whole are not searched. */
  ignored: string[];
  /** Whether the file differs from HEAD now, since whenever. */
  isUncommitted: (path: string) => boolean;
  /** Whether the file has been written, whatever git makes of it. */
  wasWritten: (path: string) => boolean;
}

/** The times of files come from a clock that lags by up to a tick of the kernel. */
const CLOCK_LAG_MS = 20;
const LOCK_WAITS = 40;

/** Notes a checkout's uncommitted files. The function that it gives says what has changed since. Two git processes. */
export async function watchCheckout(checkout: Checkout): Promise<() => Promise<CheckoutChanges>> {
  const since = Date.now() - CLOCK_LAG_MS;
  const stampOf = (path: string): number | undefined => statOf(join(checkout.cwd, path))?.ctimeMs;
  const before = new Map(
    Array.from(await listUncommitted(checkout), ([path, isIgnored]) => [
      path,
      { isIgnored, stamp: stampOf(path) },
    ]),
  );
  const wasWritten = (path: string): boolean =>
    before.has(path) ? before.get(path)?.stamp !== stampOf(path) : (stampOf(path) ?? 0) >= since;

  return async () => {
    const now = await listUncommitted(checkout);
    const paths = [...new Set([...before.keys(), ...now.keys()])]
      .filter((path) => wasWritten(path) || (!before.has(path) && stampOf(path) === undefined))
      .toSorted();
    const isIgnored = (path: string): boolean => now.get(path) ?? before.get(path)?.isIgnored ?? false;
    return {
      changed: paths.filter((path) => !isIgnored(path)),
      ignored: paths.filter(isIgnored),
      isUncommitted: (path) => now.has(path),
      wasWritten,
    };
  };
}

/** With whether each is ignored. While a landing or the user's git moves the checkout, its files would all show. */
async function listUncommitted(checkout: Checkout, mayLookAgain = true): Promise<Map<string, boolean>> {
  const index = join(checkout.gitDir, 'index');
  const stamp = statOf(index)?.ctimeMs;
  const wasLocked = existsSync(`${index}.lock`);
  const files = (await readStatus(checkout, { ignored: true, ownProcessGroup: true })).filter(
    ({ path }) => !path.endsWith('/'),
  );
  const wasBusy = wasLocked || existsSync(`${index}.lock`) || statOf(index)?.ctimeMs !== stamp;
  if (!wasBusy || !mayLookAgain || files.every(({ state }) => state === 'ignored'))
    return new Map(files.map(({ path, state }) => [path, state === 'ignored']));
  for (let waits = 0; waits < LOCK_WAITS && existsSync(`${index}.lock`); waits++) await sleep(25);
  // The next landing may have begun by now, but it writes other files.
  const later = await listUncommitted(checkout, false);
  return new Map(files.flatMap(({ path, state }) => (later.has(path) ? [[path, state === 'ignored']] : [])));
}
