import type { EventListener } from '@tasuki/run-contracts';
import type { Session } from '../session.ts';

/** A script may begin by waiting on a timer. */
const LONGEST_ATTACHED_MS = 5_000;

/** Waits for the first agent, so that a script which rejects its args, or finds no agent, fails in the terminal. */
export function detachingWhenUnderWay({ detach }: Session, listener: EventListener): EventListener {
  if (!detach) return listener;
  let runId = '';
  let deadline: NodeJS.Timeout | undefined;
  return (event) => {
    listener(event);
    if (event.type === 'run_started') {
      runId = event.runId;
      deadline = setTimeout(() => detach(runId), LONGEST_ATTACHED_MS);
    }
    if (event.type === 'run_ended') clearTimeout(deadline);
    const hasEndedWell =
      event.type === 'run_ended' && event.status !== 'failed' && event.status !== 'cancelled';
    if (hasEndedWell || event.type === 'call_started' || event.type === 'task_started') detach(runId);
  };
}
