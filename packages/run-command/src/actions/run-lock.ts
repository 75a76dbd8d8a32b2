import { exitCodes, TasukiError } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { parseBusyPolicy } from '@tasuki/run-options/internal';
import { RunLock, type RunClaim } from '@tasuki/schedule-runner/internal';
import type { Session } from '../session.ts';
import { voiceFor, voiceForOutput } from '../voices/voices.ts';

export interface LockFlags {
  ifBusy?: string;
  by?: string;
  dryRun?: boolean;
  json?: boolean;
}

export interface LockedCommand extends Omit<RunClaim, 'actor'> {
  name: 'run' | 'resume' | 'cycle';
}

/** Runs `act` while no other run is at work. A dry run writes nothing, so it needs no lock. */
export async function underRunLock(
  session: Session,
  project: Project,
  { name, ...claim }: LockedCommand,
  flags: LockFlags,
  act: (project: Project) => Promise<number>,
): Promise<number> {
  const ifBusy = parseBusyPolicy(flags.ifBusy);
  if (flags.dryRun) return act(project);

  const runLock = new RunLock(project, { ...claim, actor: flags.by ?? `exec-${name}` });
  const { held: atOnce, busy } = await runLock.tryTake();
  if (atOnce || ifBusy === 'wait') session.onRunLock?.();
  if (busy) {
    const hint = 'Wait for it, or add --if-busy wait or --if-busy skip.';
    if (ifBusy === 'fail') throw new TasukiError('busy', voiceFor(project).describeBusy(busy), { hint });
    voiceForOutput(project, flags.json).showBusy(session, busy, name, ifBusy);
  }
  const held = busy && ifBusy === 'wait' ? await runLock.wait(session.interruption()) : atOnce;
  if (held) return act({ ...project, env: { ...project.env, ...held.env } }).finally(held.release);

  const cancelled = session.interruption().aborted;
  if (flags.json) session.print(JSON.stringify({ status: cancelled ? 'cancelled' : 'skipped', tasks: [] }));
  if (cancelled) return exitCodes.cancelled;
  // A scheduled routine tries again later when it sees this code.
  return project.env.SPECDOJO_ROUTINE_EXEC === '1' ? exitCodes.paused : exitCodes.completed;
}
