import { join } from 'node:path';
import { tryLock, type Lock } from '@tasuki/run-system';

export interface Slot {
  /** From 1. Commands get it as `TASUKI_SLOT`, to choose a port or a database by. */
  number: number;
  release: Lock['release'];
}

/** The lowest number that nothing in this clone holds, in any process. It never waits. */
export async function takeSlot(runsDir: string, label: string | undefined): Promise<Slot> {
  for (let number = 1; ; number++) {
    const { lock } = await tryLock(join(runsDir, 'locks', 'slots', `slot-${number}`), {
      actor: 'task',
      label,
    });
    if (lock) return { number, release: () => lock.release() };
  }
}
