import { createInterface } from 'node:readline';
import { isatty } from 'node:tty';
import type { Ask } from '@tasuki/workflow-runner';
import { describeQuestion } from '../../render/question.ts';
import type { Session } from '../../session.ts';

/** Nothing, if nobody is at a terminal: the run then parks at a question. */
export function askAtTerminal(session: Session): Ask | undefined {
  if (session.detach || !isatty(0) || !isatty(2)) return undefined;
  return (question, { signal, problem }) => {
    session.tell(problem === undefined ? describeQuestion(question) : `That does not fit: ${problem}.`);
    session.tell('Type your answer, or Ctrl-D to give it later:');
    return session.screen?.lend(() => readLine(session, signal)) ?? readLine(session, signal);
  };
}

/** The terminal keeps its own line editing, so that Ctrl-C stays the signal that cancels the run. */
function readLine({ stdin }: Session, signal: AbortSignal): Promise<string | undefined> {
  if (stdin.readableEnded) return Promise.resolve(undefined);
  const lines = createInterface({ input: stdin, terminal: false, signal });
  return new Promise<string | undefined>((resolve) => {
    lines.once('line', resolve).once('close', () => resolve(undefined));
  }).finally(() => lines.close());
}
