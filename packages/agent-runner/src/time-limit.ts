import { createContext, Script, type Context } from 'node:vm';

const LIMIT_MS = 2_000;
let sandbox: { context: Context; script: Script } | undefined;

/**
 * Runs synchronous work that applies someone else's regular expression, and throws if it takes too
 * long. Only the watchdog of `node:vm` can interrupt a match that backtracks without end.
 */
export function withTimeLimit<T>(work: () => T): T {
  sandbox ??= { context: createContext(), script: new Script('work()') };
  sandbox.context.work = work;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: LIMIT_MS }) as T;
  } catch (cause) {
    // That error comes from the other context, where `instanceof` does not reach.
    if ((cause as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw cause;
    throw new Error('a pattern took too long to match', { cause });
  } finally {
    sandbox.context.work = undefined;
  }
}
