import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { findSandboxProblem, sandboxCommands } from '@tasuki/command-sandbox';
import type { CommandRunner } from '@tasuki/run-contracts';
import { cleanEnvironment, eventually, isAlive, tempFolder } from '@tasuki/test-kit';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  captureCommand,
  endRecordedProcesses,
  identifyProcess,
  localCommands,
  runCommand,
  runProcess,
  throughShell,
  type CommandRequest,
} from '@tasuki/run-system';

/** Like a sandbox, it needs time to prepare, and then runs the command under a program of its own. */
const wrappingCommands: CommandRunner = {
  start(command) {
    const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
    const ended = sleep(1).then(() => {
      const inner = localCommands.start({ ...command, argv: ['env', 'WRAPPED=1', ...command.argv] });
      stdin.pipe(inner.stdin);
      inner.stdout.pipe(stdout);
      inner.stderr.pipe(stderr);
      return inner.ended.finally(() => [stdout, stderr].forEach((output) => output.end()));
    });
    return { stdin, stdout, stderr, ended };
  },
};

const site = { checkout: import.meta.dirname, env: { PATH: process.env.PATH, HOME: '/dev/null' } };
const sandbox = sandboxCommands(site);
const sandboxed: CommandRunner = {
  start: (command) => sandbox.start({ ...command, folders: [command.cwd] }),
};
const noSandbox = await findSandboxProblem(site);
if (noSandbox) process.stderr.write(`The sandbox is left out: ${noSandbox.message}\n`);

/** A sandbox on Linux numbers its processes itself, so there one is known by that number and its folder. */
function isAliveIn(folder: string, pid: number): boolean {
  if (process.platform !== 'linux') return isAlive(pid);
  return readdirSync('/proc').some((entry) => {
    try {
      const [, innermost] = /^NSpid:.*\t(\d+)$/m.exec(readFileSync(`/proc/${entry}/status`, 'utf8')) ?? [];
      return Number(innermost) === pid && readlinkSync(`/proc/${entry}/cwd`) === folder;
    } catch {
      return false;
    }
  });
}

function shell(line: string, more: Partial<CommandRequest> = {}): CommandRequest {
  return {
    purpose: 'script',
    argv: throughShell(line),
    cwd: tempFolder(),
    env: cleanEnvironment(),
    graceMs: 100,
    ...more,
  };
}

function bystander(): number {
  const child = spawn('sleep', ['600'], { detached: true, stdio: 'ignore' });
  onTestFinished(() => void child.kill());
  return child.pid ?? NaN;
}

describe.for([
  ['localCommands', localCommands],
  ['a wrapping runner', wrappingCommands],
  ...(noSandbox ? [] : [['the sandbox', sandboxed] as const]),
] as const)('%s', ([, commands]) => {
  /** Starts a command that may print process ids, one on each line. */
  function start(line: string, more: Partial<CommandRequest> = {}) {
    let output = '';
    const request = shell(line, { onOutput: (text) => (output += text), ...more });
    const pids = () => output.split('\n').filter(Boolean).map(Number);
    const alive = () => pids().filter((pid) => isAliveIn(request.cwd, pid));
    return { ended: runCommand(commands, request), pids, alive };
  }

  test('a program answers one line before it is sent the next', async () => {
    const { stdin, stdout, stderr, ended } = commands.start(
      shell('while read line; do echo "got $line"; done; exit 3'),
    );
    stderr.resume();
    const replies = createInterface({ input: stdout })[Symbol.asyncIterator]();
    for (const line of ['one', 'two']) {
      stdin.write(`${line}\n`);
      expect((await replies.next()).value).toBe(`got ${line}`);
    }
    stdin.end();
    expect(await ended).toEqual({ kind: 'exited', code: 3 });
  });

  test('a command gets its folder, environment and input, and all of its output arrives', async () => {
    const [cwd, input] = [tempFolder({ 'a.txt': 'here ' }), 'é'.repeat(300_000)];
    const request = shell('cat a.txt -; echo "$WORD" >&2', {
      cwd,
      input,
      env: { ...cleanEnvironment(), WORD: 'hi' },
    });
    expect(await captureCommand(commands, request, { keep: 1e6 })).toMatchObject({
      stdout: `here ${input}`,
      stderr: 'hi\n',
      truncated: false,
    });
  });

  test('a command that is cancelled already does nothing', async () => {
    const cwd = tempFolder();
    expect(await start('touch ran', { cwd, signal: AbortSignal.abort() }).ended).toEqual({
      kind: 'cancelled',
    });
    expect(readdirSync(cwd)).toEqual([]);
  });

  test('a program that hangs is ended at its deadline', async () => {
    expect(await start('sleep 600', { timeoutMs: 50 }).ended).toEqual({ kind: 'timed_out' });
  });

  test('a cancel ends a whole tree that ignores SIGTERM, and no other process', async () => {
    const other = bystander();
    const cancel = new AbortController();
    const { ended, pids, alive } = start(`trap '' TERM; sleep 600 & echo $!; echo $$; wait`, {
      signal: cancel.signal,
    });
    await eventually(() => pids().length === 2);
    expect(alive()).toEqual(pids());
    cancel.abort();

    expect(await ended).toEqual({ kind: 'cancelled' });
    expect([alive(), isAlive(other)]).toEqual([[], true]);
  });

  test.for(['sleep 600', ...(process.platform === 'linux' ? ['setsid sleep 600'] : [])])(
    'a grandchild that holds stdout ends with the program: %s',
    async (grandchild) => {
      const { ended, pids, alive } = start(`${grandchild} & echo $!`);
      expect(await ended).toEqual({ kind: 'exited', code: 0 });
      expect([pids().length, alive()]).toEqual([1, []]);
    },
  );

  test('a program that is quiet but alive is left alone until its deadline, however far off', async () => {
    const { ended } = start('sleep 1; exit 7', { timeoutMs: 30 * 24 * 3_600_000 });
    expect(await ended).toEqual({ kind: 'exited', code: 7 });
  });

  test('a command that cannot start, and one that never reads its input, end as values', async () => {
    expect(await start('true', { cwd: join(tempFolder(), 'missing') }).ended).toMatchObject({
      kind: 'not_started',
    });
    expect(await start('true', { input: 'x'.repeat(1e6) }).ended).toEqual({ kind: 'exited', code: 0 });
  });

  test('recorded programs are ended, but not a stranger who has taken over a recorded id', async () => {
    const recordDir = tempFolder();
    const { ended, pids, alive } = start('echo $$; sleep 600', { recordDir });
    await eventually(() => pids().length === 1);
    const stranger = bystander();
    const staleRecord = { version: 1, ...identifyProcess(stranger), startedAt: 'long ago' };
    writeFileSync(join(recordDir, 'TASUKI_TREE_0123456789abcdef'), JSON.stringify(staleRecord));

    await endRecordedProcesses(recordDir);
    expect([alive(), isAlive(stranger)]).toEqual([[], true]);
    await ended;
    expect(readdirSync(recordDir)).toEqual([]);
  });
});

test('a missing program, and one with too long an argument, end as values and leave no record', async () => {
  const recordDir = tempFolder();
  expect(await runProcess({ argv: ['no-such-program'], cwd: '.', recordDir })).toMatchObject({
    kind: 'not_started',
  });
  expect(await runProcess({ argv: ['true', 'x'.repeat(3e6)], cwd: '.', recordDir })).toEqual({
    kind: 'not_started',
    message: expect.stringContaining('larger than the system allows'),
  });
  expect(readdirSync(recordDir)).toEqual([]);
});

test('a capture logs all and keeps the end, with secrets masked in both', async () => {
  const logPath = join(tempFolder(), 'command.log');
  const request = shell('echo "first, $MY_TOKEN"', { env: { ...cleanEnvironment(), MY_TOKEN: 'hush-hush' } });
  expect(await captureCommand(localCommands, request, { keep: 11, logPath, heading: '$ echo\n' })).toEqual({
    end: { kind: 'exited', code: 0 },
    stdout: ' [redacted]\n',
    stderr: '',
    output: '[redacted]',
    truncated: true,
  });
  expect(readFileSync(logPath, 'utf8')).toBe('$ echo\nfirst, [redacted]\n');
});
