import { ActivityCancellationType, defineQuery, proxyActivities, setHandler } from '@temporalio/workflow';
import type { Payload } from './protocol.ts';

// This file runs in Temporal's sandbox. Histories of open launches must replay, so keep its commands as they are.

export interface Activities {
  perform(job: Payload): Promise<Payload>;
}

/** One launch: a single activity, which is tried again whenever its worker is lost. */
export function launch(job: Payload, lostAfterMs: number): Promise<Payload> {
  // Only a worker can answer a query, so this tells a coordinator that one is there.
  setHandler(defineQuery('served'), () => {});
  return proxyActivities<Activities>({
    // Agents and checks have deadlines of their own.
    startToCloseTimeout: '30 days',
    heartbeatTimeout: lostAfterMs,
    // A frozen worker's open polls swallow attempts, so the activity itself counts those that began.
    retry: { initialInterval: '1 second', backoffCoefficient: 1 },
    // A cancelled agent still sends back its files and its usage.
    cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
  }).perform(job);
}

/** Ends as soon as any worker takes it, however busy that worker is. */
export async function ping(): Promise<void> {}
