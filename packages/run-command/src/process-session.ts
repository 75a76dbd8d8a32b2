import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { closeSync, fstatSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { isatty } from 'node:tty';
import { printable } from './render/text.ts';
import type { Session } from './session.ts';
import { Screen } from './watch/screen.ts';

/** npm passes Ctrl-C on to a process that has had it already, so a quick repeat means nothing. */
const INSIST_AFTER_MS = 3_000;
/** The signals of one shutdown come no further apart. */
const SHUTDOWN_MS = 3_000;

/** In a process that goes on after the command, `ended` takes the session's listeners off it. */
export function processSession(folders: readonly string[], ended?: AbortSignal): Session {
  // A reader that goes away, as `head` does, must not end a run.
  for (const stream of [process.stdout, process.stderr]) listen(stream, 'error', () => {}, ended);
  if (!hasTerminal()) listen(process, 'SIGHUP', () => {}, ended);
  const cwd = resolve(...folders);
  const screen = Screen.of(process.stderr, process.env);
  const write = (stream: NodeJS.WriteStream & { fd: number }, text: string): void => {
    screen?.makeRoom();
    writeWhole(stream, `${text}\n`);
  };
  const tell = (text: string): void => write(process.stderr, printable(text));
  let interruption: AbortSignal | undefined;
  return {
    cwd,
    env: process.env,
    get stdin() {
      return process.stdin;
    },
    print: (text) => write(process.stdout, process.stdout.isTTY ? printable(text) : text),
    tell,
    screen,
    interruption: () => {
      const announce = (): void => tell('Stopping: ending any agents. Finished work is kept.');
      return (interruption ??= trapSignals({ announce, insist: exitNow }, ended));
    },
    draining: () => {
      const stop = new AbortController();
      const announce = (): void => tell('Draining: finishing the work in hand. Signal again to end it now.');
      const insist = (): void => (stop.signal.aborted ? exitNow() : stop.abort());
      return { drain: trapSignals({ announce, insist }, ended), signal: stop.signal };
    },
    invocation: folders.length > 0 ? ['tasuki', '-C', cwd] : ['tasuki'],
  };
}

/** Node's own stream for a file drops what a short write leaves over, as on a disk that fills. */
function writeWhole(stream: NodeJS.WriteStream & { fd: number }, text: string): void {
  try {
    if (stream === process.stdout && fstatSync(stream.fd).isFile()) writeFileSync(stream.fd, text);
    else stream.write(text);
  } catch (error) {
    stream.emit('error', error);
  }
}

/** The first signal aborts the result. One that comes a while later calls `insist`. */
function trapSignals(
  { announce, insist }: { announce: () => void; insist: () => void },
  ended: AbortSignal | undefined,
): AbortSignal {
  const controller = new AbortController();
  let firstAt = Infinity;
  const interrupt = (): void => {
    if (Date.now() - firstAt > INSIST_AFTER_MS) insist();
    if (controller.signal.aborted) return;
    firstAt = Date.now();
    announce();
    controller.abort();
  };
  for (const signal of ['SIGINT', 'SIGTERM']) listen(process, signal, interrupt, ended);
  if (hasTerminal()) listen(process, 'SIGHUP', interrupt, ended);
  else onHangUpOfAll(interrupt, ended);
  const terminals = [0, 1, 2].filter(isatty);
  listen(process, 'exit', () => closeHungUp(terminals), ended);
  return controller.signal;
}

/** Node does not show whether SIGHUP was ignored when it started. But `nohup` never leaves an output on a terminal. */
function hasTerminal(): boolean {
  return process.stdout.isTTY || process.stderr.isTTY;
}

/** Programs run in sessions of their own, so a hang-up that reaches them too is no terminal's: it is a shutdown. */
function onHangUpOfAll(stop: () => void, ended: AbortSignal | undefined): void {
  const heardAt = { runner: -Infinity, program: -Infinity };
  const hear = (who: keyof typeof heardAt) => (): void => {
    heardAt[who] = performance.now();
    if (Math.abs(heardAt.runner - heardAt.program) < SHUTDOWN_MS) stop();
  };
  const [channel, ofProgram] = ['tasuki:program-hung-up', hear('program')];
  listen(process, 'SIGHUP', hear('runner'), ended);
  subscribe(channel, ofProgram);
  ended?.addEventListener('abort', () => unsubscribe(channel, ofProgram));
}

/** Node restores its terminals' modes as it exits, and aborts if one that is still open has hung up. */
function closeHungUp(terminals: readonly number[]): void {
  for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
}

function exitNow(): never {
  process.exit(130);
}

function listen(
  emitter: NodeJS.EventEmitter,
  event: string,
  listener: () => void,
  until?: AbortSignal,
): void {
  emitter.on(event, listener);
  until?.addEventListener('abort', () => emitter.off(event, listener));
}
