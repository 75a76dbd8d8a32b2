import { setImmediate as settle } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runWorkerPool } from './worker-pool.ts';

function startPool(stopAfter?: string) {
  const [waiting, log] = [['a', 'b', 'c', 'd'], [] as string[]];
  const running = new Map<string, (error?: Error) => void>();
  const ended = runWorkerPool({
    maxParallel: 2,
    fillSlots: (open) => [...waiting.splice(0, open), ...(log.length === 0 ? ['surplus'] : [])],
    runItem: (item) => {
      log.push(`+${item}`);
      return new Promise((resolve, reject) =>
        running.set(item, (error) => (error ? reject(error) : resolve(item))),
      );
    },
    onSettled: (item) => (log.push(`-${item}`), { stop: item === stopAfter }),
  }).catch((error: Error) => error.message);
  const finish = async (item: string, error?: Error) => {
    await settle();
    running.get(item)!(error);
  };
  return { log, finish, ended };
}

test('fills a slot as soon as it is free', async () => {
  const { log, finish, ended } = startPool();
  for (const item of 'bcda') await finish(item);
  expect([await ended, log.join(' ')]).toEqual([{ launched: 4, completed: 4 }, '+a +b -b +c -c +d -d -a']);
});

test('after a stop, running items are still reported', async () => {
  const { log, finish, ended } = startPool('a');
  for (const item of 'ab') await finish(item);
  expect([await ended, log.join(' ')]).toEqual([{ launched: 2, completed: 2 }, '+a +b -a -b']);
});

test('a rejection is thrown once the others have finished', async () => {
  const { log, finish, ended } = startPool();
  await finish('a', new Error('broken'));
  await finish('b');
  expect([await ended, log.join(' ')]).toEqual(['broken', '+a +b -b']);
});
