import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { Readable, Writable } from 'node:stream';
import {
  messageOf,
  type Command,
  type CommandRunner,
  type ProcessEnd,
  type RunningProcess,
} from '@tasuki/run-contracts';
import { Deadline } from '../deadline.ts';
import { hasErrorCode } from '../files/error-code.ts';
import { identifyProcess } from './process-identity.ts';
import { forgetTree, recordTree } from './process-records.ts';
import { processIds } from './process-table.ts';
import { endTree, newTreeTag } from './process-tree.ts';
import { unlessShutDown } from './shutdown.ts';
import { watchTree, type WatchedTree } from './watchdog.ts';

type Program = Omit<Command, 'purpose'> & Partial<Pick<Command, 'purpose'>>;

interface Launch {
  tag: string;
  deadline?: Deadline;
  watched?: WatchedTree;
}

/** How long to read on after the tree has ended, in case something outside it holds a pipe. */
const DRAIN_MS = 1_000;
/** Too short for the system's process ids to come round, so an id seen before is still a stranger's. */
const NO_ID_REUSE_MS = 2_000;
const TOO_LARGE =
  'its arguments or environment are larger than the system allows; pass long text as input or in a file';

/** Runs each command on this machine as it is, in a process group of its own. */
export const localCommands: CommandRunner = { start: startProcess };

export function startProcess(program: Program): RunningProcess {
  const { recordDir, signal, timeoutMs, timeLeftMs } = program;
  if (signal?.aborted) return withoutProcess({ kind: 'cancelled' });
  const tag = newTreeTag();
  if (recordDir) recordTree(recordDir, tag);
  const deadline = timeoutMs === undefined ? undefined : new Deadline(timeoutMs);
  const leftMs = (): number => Math.min(deadline?.leftMs ?? Infinity, timeLeftMs?.() ?? Infinity);
  const watched = recordDir ? watchTree(tag, leftMs) : undefined;
  const running = startTagged(program, { tag, deadline, watched });
  const ended = running.ended.finally(() => {
    deadline?.clear();
    watched?.release();
    if (recordDir) forgetTree(recordDir, tag);
  });
  return { ...running, ended: ended.then((end) => unlessShutDown(end, program)) };
}

function startTagged(program: Program, launch: Launch): RunningProcess {
  const { argv, cwd, env = process.env } = program;
  const before = { pids: processIds(), time: performance.now() };
  let child: ChildProcessWithoutNullStreams;
  try {
    child = spawn(argv[0], argv.slice(1), { cwd, env: { ...env, [launch.tag]: '1' }, detached: true });
  } catch (error) {
    return withoutProcess(notStarted(error));
  }
  if (child.pid === undefined)
    return withoutProcess(once(child, 'error').then(([error]) => notStarted(error)));
  launch.watched?.leads(child.pid);
  const { stdin, stdout, stderr } = child;
  // A program may exit without reading its input, and its exit code tells the rest.
  stdin.on('error', () => {});
  return { stdin, stdout, stderr, ended: supervise(child, program, launch, before) };
}

async function supervise(
  child: ChildProcessWithoutNullStreams,
  program: Program,
  { tag, deadline }: Launch,
  before: { pids: ReadonlySet<number>; time: number },
): Promise<ProcessEnd> {
  const closed = new Promise<void>((resolve) => child.once('close', () => resolve()));
  try {
    if (program.recordDir && child.pid) recordTree(program.recordDir, tag, identifyProcess(child.pid));
    return await firstEnd(child, program.signal, deadline);
  } finally {
    const strangers = performance.now() - before.time < NO_ID_REUSE_MS ? before.pids : undefined;
    await endTree({ tag, groupId: child.pid, strangers }, program.graceMs);
    const giveUp = setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), DRAIN_MS);
    await closed;
    clearTimeout(giveUp);
  }
}

/** When the exit, the deadline and a cancel race, the first is the reason. */
function firstEnd(
  child: ChildProcessWithoutNullStreams,
  signal?: AbortSignal,
  deadline?: Deadline,
): Promise<ProcessEnd> {
  return new Promise((resolve) => {
    const settle = (end: ProcessEnd): void => {
      signal?.removeEventListener('abort', cancel);
      resolve(end);
    };
    const cancel = (): void => settle({ kind: 'cancelled' });
    deadline?.signal.addEventListener('abort', () => settle({ kind: 'timed_out' }));
    signal?.addEventListener('abort', cancel);
    child.once('exit', (code, killedBy) =>
      settle(code === null ? { kind: 'signalled', signal: String(killedBy) } : { kind: 'exited', code }),
    );
  });
}

function notStarted(error: unknown): ProcessEnd {
  return { kind: 'not_started', message: hasErrorCode(error, 'E2BIG') ? TOO_LARGE : messageOf(error) };
}

function withoutProcess(end: ProcessEnd | Promise<ProcessEnd>): RunningProcess {
  const stdin = new Writable({ write: (_chunk, _encoding, done) => done() });
  return { stdin, stdout: Readable.from([]), stderr: Readable.from([]), ended: Promise.resolve(end) };
}
