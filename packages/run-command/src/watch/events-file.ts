import { openSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf } from '@tasuki/run-contracts';
import { unwritable } from '@tasuki/run-system';
import type { Action, Session } from '../session.ts';
import type { Watcher } from './watcher.ts';

/** For `--events`. A file that cannot be written is refused before any work is paid for. */
export function writingEvents(file: string, action: Action): Action {
  return (session) => {
    const path = resolve(session.cwd, file);
    try {
      session.eventsFile = openSync(path, 'a', 0o600);
    } catch (cause) {
      throw unwritable(path, cause);
    }
    return action(session);
  };
}

/** A workflow's lines name their run, since the runs of a chat can overlap. */
export function eventsFileWatcher({ tell }: Session, file: number): Watcher {
  let runId: string | undefined;
  let hasFailed = false;
  return {
    see: (event) => {
      if (event.type === 'run_started') runId = event.runId;
      try {
        if (!hasFailed) writeFileSync(file, `${JSON.stringify(runId ? { ...event, runId } : event)}\n`);
      } catch (error) {
        hasFailed = true;
        tell(`note: no more events go to the --events file: ${messageOf(error)}`);
      }
    },
  };
}
