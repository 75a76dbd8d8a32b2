import { createContext, Script, type Context } from 'node:vm';
import { TasukiError } from '@tasuki/run-contracts';

const LIMIT_MS = 2_000;
let sandbox: { context: Context; script: Script } | undefined;

/**
 * Runs synchronous work that applies someone else's pattern or schema, and throws if it takes too
 * long. Only the watchdog of `node:vm` can interrupt a match that backtracks without end.
 */
export function withTimeLimit<T>(work: () => T, what: string = 'a pattern'): T {
  sandbox ??= { context: createContext(), script: new Script('work()') };
  sandbox.context.work = work;
  try {
    return sandbox.script.runInContext(sandbox.context, { timeout: LIMIT_MS }) as T;
  } catch (cause) {
    // That error comes from the other context, where `instanceof` does not reach.
    if ((cause as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw cause;
    throw new TasukiError('invalid_input', `${what} took too long to match`, {
      hint: `Make it simpler: the limit is ${LIMIT_MS / 1000} seconds.`,
      cause,
    });
  } finally {
    sandbox.context.work = undefined;
  }
}
