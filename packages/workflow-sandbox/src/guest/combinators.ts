import type { Progress } from './progress.ts';
import { checkLength, copyData, describeThrown, toRejection } from './values.ts';

type Callback = (...args: unknown[]) => unknown;

export function parallel(progress: Progress, thunks: unknown): Promise<unknown> {
  if (!Array.isArray(thunks)) throw new TypeError('parallel() expects an array of functions');
  checkLength(thunks);
  const tasks: unknown[] = [...thunks];
  if (!tasks.every(isCallback)) {
    throw new TypeError('parallel() expects functions, not promises or values: write () => agent(…)');
  }
  return fanOut(progress, 'parallel', tasks, (task) => task());
}

export function pipeline(progress: Progress, items: unknown, ...stages: unknown[]): Promise<unknown> {
  if (!Array.isArray(items)) throw new TypeError('pipeline() expects an array of items');
  checkLength(items);
  if (!stages.every(isCallback)) throw new TypeError('pipeline() expects each stage as a function argument');
  return fanOut(progress, 'pipeline', [...items], async (item: unknown, index) => {
    let value = await item;
    for (const stage of stages) {
      if (value === null) break;
      value = await stage(value, item, index);
    }
    return value;
  });
}

/** Runs all items at once, after the caller's own statement. One that fails becomes `null` and a log line. */
async function fanOut<T>(
  { log }: Progress,
  verb: string,
  items: T[],
  run: (item: T, index: number) => unknown,
): Promise<unknown> {
  const site = new Error().stack;
  await Promise.resolve();
  const outcomes = items.map(async (item, index) => {
    try {
      return await run(item, index);
    } catch (error) {
      log(`${verb}[${index}] failed: ${describeThrown(error).message}`);
      return null;
    }
  });
  try {
    return copyData(await Promise.all(outcomes));
  } catch (error) {
    throw toRejection(error, site);
  }
}

function isCallback(value: unknown): value is Callback {
  return typeof value === 'function';
}
