import type { RunEvent } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { oneLine } from '../render/text.ts';
import type { Session } from '../session.ts';
import { startWatchers, type Watchers } from './watch-run.ts';

/** `watchRun` for a host, whose runs come and go and may overlap. */
export function watchRuns(session: Session, project: Project): (event: RunEvent, runId: string) => void {
  // The terminal belongs to the host's prompt or client, so there is no live view.
  const plain = { ...session, screen: undefined };
  const going = new Map<string, Watchers>();
  return (event, runId) => {
    if (event.type === 'run_started') going.set(runId, startWatchers(plain, project));
    const watchers = going.get(runId);
    watchers?.show(event);
    // As when the notify command fails, after the run has ended.
    if (!watchers && event.type === 'notice') session.tell(`note: ${event.message}`);
    if (!watchers || event.type !== 'run_ended') return;
    session.tell(
      `Run ${runId} ${event.status.replaceAll('_', ' ')}${event.reason ? `: ${oneLine(event.reason)}` : '.'}`,
    );
    going.delete(runId);
    void watchers.end();
  };
}
