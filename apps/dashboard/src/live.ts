import { useEffect, useState } from 'preact/hooks';
import { request, toRefusal, type Refusal } from './server.ts';

export interface Live<T> {
  /** The latest answer. It stays when a later request fails. */
  data?: T;
  refusal?: Refusal;
}

const PAUSE_MS = 700;
const sleepers = new Set<() => void>();

/** Keeps what the server says at `path` up to date. */
export function useLive<T>(path: string): Live<T> {
  return usePolled<T>(path, () => {
    let seen: string | undefined;
    return async (last) => {
      const text = await request(path);
      if (last && text === seen) return last;
      seen = text;
      return JSON.parse(text) as T;
    };
  });
}

/** For what changes only when `version` does. */
export function useFetched<T>(path: string, version: string): Live<T> {
  return usePolled<T>(
    `${path} ${version}`,
    () => async (last) => last ?? (JSON.parse(await request(path)) as T),
  );
}

/** Calls `poll` for as long as `key` is shown. When it gives back the last value, nothing is drawn again. */
export function usePolled<T>(key: string, begin: () => (last?: T) => Promise<T>): Live<T> {
  const [state, setState] = useState<Live<T> & { key: string }>({ key });
  useEffect(() => {
    const left = new AbortController();
    void keepPolling(begin(), (live) => setState({ ...live, key }), left.signal);
    return () => left.abort();
  }, [key]);
  return state.key === key ? state : {};
}

/** Asks again now, as after an action. */
export function refresh(): void {
  for (const wake of sleepers) wake();
}

async function keepPolling<T>(
  poll: (last?: T) => Promise<T>,
  show: (live: Live<T>) => void,
  signal: AbortSignal,
): Promise<void> {
  let last: Live<T> = {};
  while (!signal.aborted) {
    const next: Live<T> = await poll(last.data).then(
      (data) => ({ data }),
      (error: unknown) => ({ data: last.data, refusal: toRefusal(error) }),
    );
    if (!signal.aborted && (next.data !== last.data || next.refusal?.message !== last.refusal?.message))
      show(next);
    last = next;
    await pause();
  }
}

/** A hidden tab still asks now and then, since its title counts what needs a person. */
function pause(): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      sleepers.delete(wake);
      resolve();
    };
    sleepers.add(wake);
    setTimeout(wake, document.hidden ? 10 * PAUSE_MS : PAUSE_MS);
  });
}

/** The time, renewed each second while `ticking`. */
export function useNow(ticking = true): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    if (!ticking) return undefined;
    const timer = setInterval(() => setTick((tick) => tick + 1), 1_000);
    return () => clearInterval(timer);
  }, [ticking]);
  return Date.now();
}

document.addEventListener('visibilitychange', refresh);
