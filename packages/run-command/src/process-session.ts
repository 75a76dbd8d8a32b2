import { closeSync } from 'node:fs';
import { resolve } from 'node:path';
import { isatty } from 'node:tty';
import { printable } from './render/text.ts';
import type { Session } from './session.ts';
import { Screen } from './watch/screen.ts';

/** npm passes Ctrl-C on to a process that has had it already, so a quick repeat means nothing. */
const INSIST_AFTER_MS = 3_000;

/** In a process that goes on after the command, `ended` takes the session's listeners off it. */
export function processSession(folders: readonly string[], ended?: AbortSignal): Session {
  // A reader that goes away, as `head` does, must not end a run.
  for (const stream of [process.stdout, process.stderr]) listen(stream, 'error', () => {}, ended);
  const cwd = resolve(...folders);
  const screen = Screen.of(process.stderr, process.env);
  const write = (stream: NodeJS.WriteStream, text: string): void => {
    screen?.makeRoom();
    stream.write(`${text}\n`);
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
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) listen(process, signal, interrupt, ended);
  const terminals = [0, 1, 2].filter(isatty);
  listen(process, 'exit', () => closeHungUp(terminals), ended);
  return controller.signal;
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
