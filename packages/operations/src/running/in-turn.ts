import { TasukiError } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { describeOwner } from '@tasuki/run-system';
import { RunLock, type RunLockHolder } from '@tasuki/schedule-runner';
import type { WorkOptions } from './options.ts';
import { wherePlaced, type AnyTarget } from './placement.ts';

/** Another run has the project, or still had it when the wait was aborted. */
export class ProjectBusyError extends TasukiError {
  readonly holder: RunLockHolder;

  constructor(holder: RunLockHolder) {
    super('busy', `the project is busy with ${describeOwner(holder.owner)}`, {
      hint: 'Wait for it to end, and try again.',
    });
    this.holder = holder;
  }
}

/** Gives `act` the project with its workers, while no other run is at work on it. */
export function inTurn<T>(
  target: AnyTarget,
  options: WorkOptions,
  act: (project: Project) => Promise<T>,
): Promise<T> {
  const { actor = 'library' } = options;
  const sharing = target.kind === 'register' ? { shareable: target.worktree, join: target.join } : {};
  return wherePlaced({ target }, options, async (project) => {
    const runLock = new RunLock(project, { ...sharing, actor });
    const lock = await take(runLock, options);
    try {
      const locked = { ...project, env: { ...project.env, ...lock.env } };
      options.onStart?.(locked);
      return await act(locked);
    } finally {
      lock.release();
    }
  });
}

async function take(
  runLock: RunLock,
  { ifBusy, onWait, signal = new AbortController().signal }: WorkOptions,
): Promise<{ env: Record<string, string>; release: () => void }> {
  const { held, busy } = await runLock.tryTake();
  if (held) return held;
  if (ifBusy !== 'wait') throw new ProjectBusyError(busy);
  onWait?.(busy);
  const later = await runLock.wait(signal);
  if (!later) throw new ProjectBusyError(busy);
  return later;
}
