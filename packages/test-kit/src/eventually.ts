import { vi } from 'vitest';

/** Waits until `condition` holds. The deadline is far off, so that no test depends on speed. */
export async function eventually(condition: () => unknown): Promise<void> {
  await vi.waitUntil(condition, { timeout: 40_000, interval: 20 });
}
