import type { EventListener } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { stamped } from '@tasuki/run-store';
import type { Session } from '../session.ts';
import { eventsFileWatcher } from './events-file.ts';
import { telemetryWatcher, wantsTelemetry } from './telemetry.ts';
import { terminalWatcher } from './terminal.ts';

/** Passes a run's events to the terminal, and to whatever else the user has asked for. */
export function startWatchers(
  session: Session,
  project: Project,
): { show: EventListener; end: () => Promise<void> } {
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
