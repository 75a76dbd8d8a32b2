import { spawn } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, eventually, isAlive, tempFolder } from '@tasuki/test-kit';
import { expect, onTestFinished, test } from 'vitest';
import {
  endRecordedProcesses,
  identifyProcess,
  runProcess,
  throughShell,
  type ProcessRequest,
} from './index.ts';

/** Starts a command that may print process ids, one on each line. */
function start(command: string, more: Partial<ProcessRequest> = {}) {
  let output = '';
  const ended = runProcess({
    argv: throughShell(command),
    cwd: tempFolder(),
    env: cleanEnvironment(),
    graceMs: 100,
    onOutput: (text) => (output += text),
    ...more,
  });
  return { ended, pids: () => output.split('\n').filter(Boolean).map(Number) };
}

function bystander(): number {
  const child = spawn('sleep', ['600'], { detached: true, stdio: 'ignore' });
  onTestFinished(() => void child.kill());
  return child.pid ?? NaN;
}

test('a program that hangs is ended at its deadline', async () => {
  expect(await start('sleep 600', { timeoutMs: 50 }).ended).toEqual({ kind: 'timed_out' });
});

test('a cancel ends a whole tree that ignores SIGTERM, and no other process', async () => {
  const other = bystander();
  const cancel = new AbortController();
  const { ended, pids } = start(`trap '' TERM; sleep 600 & echo $!; echo $$; wait`, {
    signal: cancel.signal,
  });
  await eventually(() => pids().length === 2);
  cancel.abort();

  expect(await ended).toEqual({ kind: 'cancelled' });
  expect([...pids(), other].filter(isAlive)).toEqual([other]);
});

test.for(['sleep 600', ...(process.platform === 'linux' ? ['setsid sleep 600'] : [])])(
  'a grandchild that holds stdout ends with the program: %s',
  async (grandchild) => {
    const { ended, pids } = start(`${grandchild} & echo $!`);
    expect(await ended).toEqual({ kind: 'exited', code: 0 });
    expect(pids().map(isAlive)).toEqual([false]);
  },
);

test('a program that is quiet but alive is left alone until its deadline, however far off', async () => {
  const { ended } = start('sleep 1; exit 7', { timeoutMs: 30 * 24 * 3_600_000 });
  expect(await ended).toEqual({ kind: 'exited', code: 7 });
});

test('a missing program, and one that never reads its input, end as values', async () => {
  expect(await start('', { argv: ['no-such-program'] }).ended).toMatchObject({ kind: 'not_started' });
  expect(await start('true', { input: 'x'.repeat(1e6) }).ended).toEqual({ kind: 'exited', code: 0 });
});

test('recorded programs are ended, but not a stranger who has taken over a recorded id', async () => {
  const recordDir = tempFolder();
  const { ended, pids } = start('echo $$; sleep 600', { recordDir });
  await eventually(() => pids().length === 1);
  const stranger = bystander();
  const staleRecord = { version: 1, ...identifyProcess(stranger), startedAt: 'long ago' };
  writeFileSync(join(recordDir, 'TASUKI_TREE_0123456789abcdef'), JSON.stringify(staleRecord));

  await endRecordedProcesses(recordDir);
  expect([...pids(), stranger].filter(isAlive)).toEqual([stranger]);
  await ended;
  expect(readdirSync(recordDir)).toEqual([]);
});
