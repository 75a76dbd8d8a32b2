import type { EventListener } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { stamped } from '@tasuki/run-store';
import type { Session } from '../session.ts';
import { eventsFileWatcher } from './events-file.ts';
import { telemetryWatcher, wantsTelemetry } from './telemetry.ts';
import { terminalWatcher } from './terminal.ts';

export interface Watchers {
  show: EventListener;
  end: () => Promise<void>;
}

/** Passes a run's events to the terminal, and to whatever else the user has asked for. */
export async function watchRun<T>(
  session: Session,
  project: Project,
  run: (onEvent: EventListener) => Promise<T>,
): Promise<T> {
  const { show, end } = startWatchers(session, project);
  try {
    return await run(show);
  } finally {
    await end();
  }
}

export function startWatchers(session: Session, project: Project): Watchers {
  const watchers = [
    terminalWatcher(session),
    ...(session.eventsFile === undefined ? [] : [eventsFileWatcher(session, session.eventsFile)]),
    ...(wantsTelemetry(project.env) ? [telemetryWatcher(session, project)] : []),
  ];
  return {
    show: (event) => {
      const stored = stamped(event);
      for (const { see } of watchers) see(stored);
    },
    end: async () => {
      for (const { end } of watchers) await end?.();
    },
  };
}
