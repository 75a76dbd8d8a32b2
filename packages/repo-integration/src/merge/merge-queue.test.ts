import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { sample } from '../../test/sample.ts';
import { MergeQueue } from '../index.ts';

/** Takes a turn, and holds it until the function that it gives is called. */
function hold(queue: MergeQueue): Promise<() => void> {
  return new Promise((held) => {
    void queue.turn({ label: 'holder' }, () => new Promise<void>((release) => held(release)));
  });
}

test('turns come one at a time in the order asked, also after one that throws', async () => {
  const queue = new MergeQueue((await sample()).repo);
  const log: string[] = [];
  const take = (label: string) =>
    queue.turn({ label }, async () => {
      log.push(`${label} in`);
      await sleep(10);
      log.push(`${label} out`);
      if (label === 'a') throw new Error('failed');
    });
  const release = await hold(queue);
  const first = take('a');
  // By the lock alone, those that come as it is let go would overtake one that sleeps between its tries.
  await sleep(30);
  release();
  await sleep(5);
  const ends = await Promise.allSettled([first, take('b'), take('c')]);
  expect(log).toEqual(['a in', 'a out', 'b in', 'b out', 'c in', 'c out']);
  expect(ends.map(({ status }) => status)).toEqual(['rejected', 'fulfilled', 'fulfilled']);
});

test.for(['the same queue', 'another queue on the repository'])(
  'a turn that waits in %s can be cancelled, and the next one still waits for the holder',
  async (where) => {
    const { repo } = await sample();
    const holders = new MergeQueue(repo);
    const queue = where === 'the same queue' ? holders : new MergeQueue(repo);
    const [release, cancel, log] = [await hold(holders), new AbortController(), [] as string[]];
    const cancelled = queue.turn({ label: 'a', signal: cancel.signal }, async () => log.push('a'));
    const next = queue.turn({ label: 'b' }, async () => log.push('b'));
    await sleep(30);
    cancel.abort(new Error('stopped'));
    await expect(cancelled).rejects.toThrow('stopped');
    await sleep(30);
    expect(log).toEqual([]);
    release();
    await next;
    expect(log).toEqual(['b']);
  },
);
