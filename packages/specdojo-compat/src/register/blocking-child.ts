import { json } from 'node:stream/consumers';
import { isTasukiError, toProblem, type ErrorCode, type Problem } from '@tasuki/run-contracts';
import { commitItemChanges, dirtyStatePaths } from '@tasuki/register-runner/internal';

// The program behind `callBlocking`: one call on stdin, and its answer on stdout.

const calls = { commitItemChanges, dirtyStatePaths };

export type Calls = typeof calls;
export type Answer<Value> = { value: Value } | { fault: Problem & { code: ErrorCode } };

process.stdout.write(JSON.stringify(await answer()));

async function answer(): Promise<Answer<unknown>> {
  const { name, args } = (await json(process.stdin)) as { name: keyof Calls; args: unknown[] };
  try {
    return { value: await Reflect.apply(calls[name], undefined, args) };
  } catch (error) {
    if (!isTasukiError(error)) throw error;
    return { fault: { ...toProblem(error), code: error.code } };
  }
}
