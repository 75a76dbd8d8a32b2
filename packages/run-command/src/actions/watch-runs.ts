import type { EventListener, RunEvent } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { oneLine } from '../render/text.ts';
import type { Session } from '../session.ts';
import { watchRun } from './watch-run.ts';

/** `watchRun` for a host, whose runs come and go and may overlap. */
export function watchRuns(session: Session, project: Project): (event: RunEvent, runId: string) => void {
  // The terminal belongs to the host's prompt or client, so there is no live view.
  const plain = { ...session, screen: undefined };
  const listeners = new Map<string, EventListener>();
  const follow = (runId: string, listener: EventListener): Promise<void> =>
    new Promise((resolve) => {
      listeners.set(runId, (event) => {
        listener(event);
        if (event.type !== 'run_ended') return;
        session.tell(
          `Run ${runId} ${event.status.replaceAll('_', ' ')}${event.reason ? `: ${oneLine(event.reason)}` : '.'}`,
        );
        listeners.delete(runId);
        resolve();
      });
    });
  return (event, runId) => {
    if (event.type === 'run_started') void watchRun(plain, project, (listener) => follow(runId, listener));
    listeners.get(runId)?.(event);
  };
}
