import { setTimeout as sleep } from 'node:timers/promises';
import { join } from 'node:path';
import type { CommandPurpose } from '@tasuki/run-contracts';
import { cleanEnvironment, eventually, isAlive, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import {
  Deadline,
  endOrphansIn,
  localCommands,
  runCommand,
  throughShell,
  tryLock,
  type CommandRequest,
} from '../index.ts';

function start(purpose: CommandPurpose, line: string, more: Partial<CommandRequest> = {}) {
  let output = '';
  const ended = runCommand(localCommands, {
    purpose,
    argv: throughShell(line),
    cwd: tempFolder(),
    env: cleanEnvironment(),
    onOutput: (text) => (output += text),
    ...more,
  });
  return { ended, pid: () => Number(output) };
}

/** To its own timers, a process that is blocked is as one that is stopped. */
function stall(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

test('a deadline does not count the time for which the runner is stopped', async () => {
  const deadline = new Deadline(1_500);
  stall(1_600);
  await sleep(10);
  deadline.clear();
  expect(deadline.signal.aborted).toBe(false);
});

test('a program that ended while the runner was stopped has not timed out', async () => {
  const { ended } = start('check', 'true', { timeoutMs: 100 });
  stall(1_000);
  expect(await ended).toEqual({ kind: 'exited', code: 0 });
});

test.for(['kill -TERM $$', 'kill -HUP $$', 'exit 143'])(
  'a program that a shutdown reaches before its runner was cancelled: %s',
  async (line) => {
    const stop = new AbortController();
    const { ended, pid } = start('check', `echo $$; ${line}`, { signal: stop.signal });
    await eventually(() => pid() > 0 && !isAlive(pid()));
    stop.abort();
    expect(await ended).toEqual({ kind: 'cancelled' });
  },
);

test('a failure stands if the runner goes on, or if only a deadline passes after it', async () => {
  const { signal } = new AbortController();
  expect(await start('check', 'exit 1', { signal }).ended).toEqual({ kind: 'exited', code: 1 });

  const late = new AbortController();
  const { ended, pid } = start('agent', 'echo $$; exit 143', { signal: late.signal });
  await eventually(() => pid() > 0 && !isAlive(pid()));
  await sleep(50);
  late.abort(new DOMException('', 'TimeoutError'));
  expect(await ended).toEqual({ kind: 'exited', code: 143 });
});

test('a recorded program is an orphan only once its lock has no owner', async () => {
  const [recordDir, lockPath] = [tempFolder(), join(tempFolder(), 'lock')];
  const { lock } = await tryLock(lockPath, { actor: 'runner' });
  const { ended, pid } = start('agent', 'echo $$; exec sleep 600', { recordDir });
  await eventually(() => pid() > 0);

  await endOrphansIn(recordDir, lockPath);
  expect(isAlive(pid())).toBe(true);
  lock?.release();
  await endOrphansIn(recordDir, lockPath);
  expect(await ended).toEqual({ kind: 'signalled', signal: 'SIGTERM' });
});
