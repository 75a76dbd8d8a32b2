import { join } from 'node:path';
import type { LockOwner } from '@tasuki/run-system';

/** Slots that all runners on a project share. */
export interface Pool {
  kind: 'run' | 'join' | 'lifecycle' | 'provider' | 'checks';
  provider?: string;
  /** `null`: no limit. */
  limit: number | null;
  holders: { slot?: string; owner: LockOwner }[];
}

/** Its one slot is held while the register changes. */
export function lifecyclePool(locksDir: string): string {
  return join(locksDir, 'exec-lifecycle');
}

export function providerPool(locksDir: string, provider: string): string {
  return join(locksDir, `provider-${encodeURIComponent(provider)}`);
}
