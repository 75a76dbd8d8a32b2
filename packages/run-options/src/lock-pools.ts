import { join } from 'node:path';

// The folders of slots that all runners on a project share.

/** Its one slot is held while the register changes. */
export function lifecyclePool(locksDir: string): string {
  return join(locksDir, 'exec-lifecycle');
}

export function providerPool(locksDir: string, provider: string): string {
  return join(locksDir, `provider-${encodeURIComponent(provider)}`);
}
