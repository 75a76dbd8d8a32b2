import { appendFileSync, mkdirSync, openSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runsDirAt } from '@tasuki/operations';
import { reportError } from '../render/error.ts';
import { printable } from '../render/text.ts';
import type { Action, Session } from '../session.ts';
import { launchRunner } from './launcher.ts';
import { RUNNER_MARK, type RunnerMessage } from './messages.ts';

/** Has `action` done by a process that outlives this one. The action calls `session.detach` once it is under way. */
export async function inBackground(session: Session, json: boolean, action: Action): Promise<number> {
  if (!session.env[RUNNER_MARK]) return launchRunner(session, json);
  // An agent that starts Tasuki must not inherit the mark.
  delete session.env[RUNNER_MARK];
  const detachable = detachableSession(session);
  return action(detachable).catch((error: unknown) => reportError(error, detachable, json));
}

/** Speaks through the launcher until it is detached, and into the run's log from then on. */
function detachableSession(session: Session): Session {
  const said: string[] = [];
  let log: number | undefined;
  const speaker =
    (type: 'print' | 'tell') =>
    (text: string): void => {
      if (log !== undefined) return writeLine(log, text);
      said.push(text);
      send({ type, text });
    };
  const detach = (runId: string): void => {
    if (log !== undefined) return;
    const logPath = join(runsDirAt(session), runId, 'background.log');
    log = openLog(logPath, said);
    send({ type: 'detached', run: { runId, pid: process.pid, logPath } });
  };
  return { ...session, print: speaker('print'), tell: speaker('tell'), detach };
}

function openLog(path: string, firstLines: readonly string[]): number {
  mkdirSync(dirname(path), { recursive: true });
  const log = openSync(path, 'a', 0o600);
  for (const line of firstLines) writeLine(log, line);
  process.on('uncaughtExceptionMonitor', (error) =>
    writeLine(log, `This is a bug in Tasuki.\n${error.stack}`),
  );
  return log;
}

function writeLine(log: number, text: string): void {
  try {
    appendFileSync(log, `${printable(text)}\n`);
  } catch {
    // A log that cannot be written must not cost the work that it describes.
  }
}

function send(message: RunnerMessage): void {
  // The callback takes the error of a launcher that was killed.
  process.send?.(message, () => {});
}
