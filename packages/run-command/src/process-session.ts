import { resolve } from 'node:path';
import { printable } from './render/text.ts';
import type { Session } from './session.ts';

/** npm passes Ctrl-C on to a process that has had it already, so a quick repeat means nothing. */
const INSIST_AFTER_MS = 3_000;

export function processSession(folders: readonly string[]): Session {
  // A reader that goes away, as `head` does, must not end a run.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  const cwd = resolve(...folders);
  const tell = (text: string): void => void process.stderr.write(`${printable(text)}\n`);
  let interruption: AbortSignal | undefined;
  return {
    cwd,
    env: process.env,
    get stdin() {
      return process.stdin;
    },
    print: (text) => void process.stdout.write(`${process.stdout.isTTY ? printable(text) : text}\n`),
    tell,
    interruption: () => (interruption ??= trapSignals(tell)),
    invocation: folders.length > 0 ? ['tasuki', '-C', cwd] : ['tasuki'],
  };
}

function trapSignals(tell: Session['tell']): AbortSignal {
  const controller = new AbortController();
  let firstAt = Infinity;
  const interrupt = (): void => {
    if (Date.now() - firstAt > INSIST_AFTER_MS) process.exit(130);
    if (controller.signal.aborted) return;
    firstAt = Date.now();
    tell('Stopping: ending the agents. Finished work is kept.');
    controller.abort();
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, interrupt);
  return controller.signal;
}
