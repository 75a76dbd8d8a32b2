import { join } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import type { BusyPolicy, Project } from '@tasuki/run-options';
import { describeOwner, makeIgnoredFolder, tryLock, waitForLock, type Lock } from '@tasuki/run-system';
import type { Session } from '../session.ts';

export function runLockOf({ schedule }: Project): string {
  return join(schedule.locksDir, 'exec-run.lock');
}

/** `undefined` when the run is skipped, or is interrupted while it waits. */
export async function takeRunLock(
  session: Session,
  project: Project,
  actor: string,
  ifBusy: BusyPolicy,
): Promise<Lock | undefined> {
  makeIgnoredFolder(project.runsDir);
  const { lock, owner } = await tryLock(runLockOf(project), { actor });
  if (lock) return lock;
  const busy = `the project is busy with ${describeOwner(owner)}`;
  if (ifBusy === 'fail')
    throw new TasukiError('busy', busy, { hint: 'Wait for it, or add --if-busy wait or --if-busy skip.' });
  session.tell(`${ifBusy === 'skip' ? 'Skipped' : 'Waiting'}: ${busy}.`);
  return ifBusy === 'skip' ? undefined : waitForLock(runLockOf(project), { actor }, session.interruption());
}
