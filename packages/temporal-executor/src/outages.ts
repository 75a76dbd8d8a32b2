import { isGrpcServiceError } from '@temporalio/client';
import pRetry from 'p-retry';

/** gRPC's DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, ABORTED, INTERNAL and UNAVAILABLE. */
const PASSING_CODES = new Set([4, 8, 10, 13, 14]);
export const UNAVAILABLE = 14;

/** Long enough for a server or a git host to be restarted. */
const PATIENCE_MS = 10 * 60_000;

/** For a git host that stumbles, when nothing is lost by giving up. */
export function withRetries<T>(transfer: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  return pRetry(transfer, { retries: 4, signal });
}

export function grpcCodeOf(error: unknown): number | undefined {
  if (isGrpcServiceError(error)) return error.code;
  return error instanceof Error ? grpcCodeOf(error.cause) : undefined;
}

export function isServerOutage(error: unknown): boolean {
  return PASSING_CODES.has(grpcCodeOf(error) ?? 0);
}

/** Tries again while the fault may pass. Patience is counted from the first of a run of faults. */
export function retryThroughOutage<T>(
  mayPass: (error: unknown) => boolean,
  request: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  let [firstFaultAt, lastFaultAt] = [0, 0];
  return pRetry(request, {
    retries: Infinity,
    minTimeout: 250,
    maxTimeout: 5_000,
    randomize: true,
    signal,
    shouldRetry: ({ error }) => {
      // A request that waits for a result may run for hours between two faults.
      if (Date.now() - lastFaultAt > PATIENCE_MS / 2) firstFaultAt = Date.now();
      lastFaultAt = Date.now();
      return mayPass(error) && lastFaultAt - firstFaultAt < PATIENCE_MS;
    },
  });
}
