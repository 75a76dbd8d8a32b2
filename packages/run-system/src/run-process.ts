import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { messageOf } from '@tasuki/run-contracts';
import { hasErrorCode } from './error-code.ts';
import { LONGEST_TIMER_MS } from './longest-timer.ts';
import { identifyProcess } from './process-identity.ts';
import { forgetTree, recordTree } from './process-records.ts';
import { processIds } from './process-table.ts';
import { endTree, newTreeTag } from './process-tree.ts';

export type OutputStream = 'stdout' | 'stderr';

export interface ProcessRequest {
  /** The program and its arguments. `throughShell` makes these from a command line. */
  argv: readonly [string, ...string[]];
  cwd: string;
  /** The whole environment. Default: this process's. */
  env?: NodeJS.ProcessEnv;
  input?: string;
  timeoutMs?: number;
  /** The time between SIGTERM and SIGKILL. */
  graceMs?: number;
  signal?: AbortSignal;
  /** Where to note the program while it runs, for `endRecordedProcesses`. */
  recordDir?: string;
  /** Must not throw. Nothing else keeps the output. */
  onOutput?: (text: string, stream: OutputStream) => void;
}

export type ProcessEnd =
  | { kind: 'exited'; code: number }
  | { kind: 'signalled'; signal: string }
  | { kind: 'timed_out' }
  | { kind: 'cancelled' }
  | { kind: 'not_started'; message: string };

/** How long to read on after the tree has ended, in case something outside it holds a pipe. */
const DRAIN_MS = 1_000;
/** Too short for the system's process ids to come round, so an id seen before is still a stranger's. */
const NO_ID_REUSE_MS = 2_000;
const TOO_LARGE =
  'its arguments or environment are larger than the system allows; pass long text as input or in a file';

/** Runs a program in a process group of its own. When this settles, its whole tree has ended. */
export async function runProcess(request: ProcessRequest): Promise<ProcessEnd> {
  const { recordDir, signal } = request;
  if (signal?.aborted) return { kind: 'cancelled' };
  const tag = newTreeTag();
  if (recordDir) recordTree(recordDir, tag);
  try {
    return await runTagged(request, tag);
  } finally {
    if (recordDir) forgetTree(recordDir, tag);
  }
}

export function throughShell(command: string): [string, ...string[]] {
  return ['/bin/sh', '-c', command];
}

export function succeeded(end: ProcessEnd): boolean {
  return end.kind === 'exited' && end.code === 0;
}

/** Completes a sentence that starts with the program's name. */
export function describeEnd(end: ProcessEnd): string {
  switch (end.kind) {
    case 'exited':
      return `exited with code ${end.code}`;
    case 'signalled':
      return `was ended by ${end.signal}`;
    case 'timed_out':
      return 'passed its deadline';
    case 'cancelled':
      return 'was cancelled';
    case 'not_started':
      return `could not start: ${end.message}`;
  }
}

async function runTagged(request: ProcessRequest, tag: string): Promise<ProcessEnd> {
  const { argv, cwd, env = process.env, recordDir } = request;
  const before = { pids: processIds(), time: performance.now() };
  let child: ChildProcessWithoutNullStreams;
  try {
    child = spawn(argv[0], argv.slice(1), { cwd, env: { ...env, [tag]: '1' }, detached: true });
    if (child.pid === undefined) await once(child, 'spawn');
  } catch (error) {
    return { kind: 'not_started', message: hasErrorCode(error, 'E2BIG') ? TOO_LARGE : messageOf(error) };
  }

  const closed = new Promise<void>((resolve) => child.once('close', () => resolve()));
  try {
    if (recordDir && child.pid) recordTree(recordDir, tag, identifyProcess(child.pid));
    connectStreams(child, request);
    return await firstEnd(child, request);
  } finally {
    const strangers = performance.now() - before.time < NO_ID_REUSE_MS ? before.pids : undefined;
    await endTree({ tag, groupId: child.pid, strangers }, request.graceMs);
    const giveUp = setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), DRAIN_MS);
    await closed;
    clearTimeout(giveUp);
  }
}

function connectStreams(child: ChildProcessWithoutNullStreams, { input, onOutput }: ProcessRequest): void {
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => onOutput?.(text, stream));
  }
  // A program may exit without reading its input, and its exit code tells the rest.
  child.stdin.on('error', () => {}).end(input);
}

/** When the exit, the deadline and a cancel race, the first is the reason. */
function firstEnd(
  child: ChildProcessWithoutNullStreams,
  { timeoutMs, signal }: ProcessRequest,
): Promise<ProcessEnd> {
  return new Promise((resolve) => {
    const settle = (end: ProcessEnd): void => {
      clearTimeout(deadline);
      signal?.removeEventListener('abort', cancel);
      resolve(end);
    };
    const cancel = (): void => settle({ kind: 'cancelled' });
    const deadline =
      timeoutMs === undefined
        ? undefined
        : setTimeout(settle, Math.min(timeoutMs, LONGEST_TIMER_MS), { kind: 'timed_out' });
    signal?.addEventListener('abort', cancel);
    child.once('exit', (code, killedBy) =>
      settle(code === null ? { kind: 'signalled', signal: String(killedBy) } : { kind: 'exited', code }),
    );
  });
}
