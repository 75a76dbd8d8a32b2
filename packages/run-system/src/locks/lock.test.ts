import { spawnSync } from 'node:child_process';
import { readdirSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { lockOwner, slotOwners, tryLock, waitForLock, waitForSlot } from '../index.ts';

const CLAIM = { actor: 'test' };

function lockOf(owner: object | string): string {
  const record = { version: 1, actor: 'earlier', token: 't', acquired_at_utc: '2020-01-01T00:00:00Z' };
  const text = typeof owner === 'string' ? owner : JSON.stringify({ ...record, ...owner });
  return join(tempFolder({ 'lock/owner.json': text }), 'lock');
}

test('a held lock names its owner, and a released one leaves nothing behind', async () => {
  const path = join(tempFolder(), 'lock');
  const { lock } = await tryLock(path, CLAIM);
  expect((await tryLock(path, { actor: 'second' })).owner).toMatchObject({ actor: 'test', pid: process.pid });
  expect(await waitForLock(path, CLAIM, AbortSignal.timeout(10))).toBeUndefined();
  lock?.release();
  expect(readdirSync(dirname(path))).toEqual([]);
});

test.for([
  ['is dead', { pid: spawnSync('true').pid }],
  ['has lost its id to another process', { pid: process.pid, startedAt: 'long ago' }],
  ['cannot be read', '{"pid":'],
] as const)('a lock whose owner %s is taken at once, by exactly one of many', async ([, owner]) => {
  const path = lockOf(owner);
  const attempts = await Promise.all(Array.from({ length: 8 }, () => tryLock(path, CLAIM)));
  expect(attempts.filter(({ lock }) => lock)).toHaveLength(1);
  attempts.forEach(({ lock }) => lock?.release());
});

test('an owner on another machine keeps its lock until its heartbeat stops', () => {
  const path = lockOf({ pid: 1, host: 'elsewhere.invalid' });
  expect(lockOwner(path)?.actor).toBe('earlier');
  utimesSync(path, 0, 0);
  expect(lockOwner(path)).toBeUndefined();
});

test('a second release does not free the next owner’s lock', async () => {
  const path = join(tempFolder(), 'lock');
  const first = await tryLock(path, CLAIM);
  first.lock?.release();
  const second = await tryLock(path, { actor: 'second' });
  first.lock?.release();
  expect(lockOwner(path)?.actor).toBe('second');
  second.lock?.release();
});

test('contenders for a pool all get their turn, and never more of them than it has slots', async () => {
  const pool = tempFolder();
  let holders = 0;
  const seen = await Promise.all(
    Array.from({ length: 8 }, async () => {
      const slot = await waitForSlot(pool, 2, CLAIM);
      const together = ++holders;
      await sleep(10);
      holders--;
      slot?.release();
      return together;
    }),
  );
  expect(Math.max(...seen)).toBe(2);
  expect(slotOwners(pool)).toEqual([]);
});
