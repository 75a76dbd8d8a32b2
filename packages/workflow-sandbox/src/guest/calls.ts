import type { ScriptRequest } from '../steps.ts';
import { send } from './host.ts';

export interface OpenCall {
  kind: CallRequest['kind'];
  resolve: (value: unknown) => void;
  reject: (reason: unknown) => void;
  /** The stack trace of the call, so that a rejection can name its line. */
  site: string;
  childArgs?: unknown;
}

type CallRequest<R = ScriptRequest> = R extends { id: number } ? Omit<R, 'id'> : never;

/** The longest wait that a timer of Node can hold. */
const MAX_DELAY_MS = 2 ** 31 - 1;

const openCalls = new Map<number, OpenCall>();
const timers = new Set<number>();
let lastId = 0;
let lastSite = '';

/** Asks the host for something. The promise settles when the host replies. */
export function request(fields: CallRequest, childArgs?: unknown): Promise<unknown> {
  const id = ++lastId;
  const site = currentSite();
  send(Object.assign(fields, { id }));
  return new Promise((resolve, reject) =>
    openCalls.set(id, { kind: fields.kind, resolve, reject, site, childArgs }),
  );
}

/** The calls of a fan-out come from the same place, and share one string. */
function currentSite(): string {
  const site = new Error().stack ?? '';
  if (site !== lastSite) lastSite = site;
  return lastSite;
}

export function takeCall(id: number): OpenCall | undefined {
  const call = openCalls.get(id);
  openCalls.delete(id);
  return call;
}

export function setTimeout(callback: unknown, delay?: unknown): number {
  if (typeof callback !== 'function') throw new TypeError('setTimeout() expects a function');
  const ms = Math.min(Math.max(Number(delay) || 0, 0), MAX_DELAY_MS);
  const fired = request({ kind: 'timer', ms });
  const id = lastId;
  timers.add(id);
  // A throw in the callback is an unhandled rejection, which does not fail the run.
  void fired.then(() => {
    if (timers.delete(id)) Reflect.apply(callback, undefined, []);
  });
  return id;
}

export function clearTimeout(id: unknown): void {
  if (typeof id === 'number' && timers.delete(id) && takeCall(id)) send({ kind: 'clear_timer', id });
}
