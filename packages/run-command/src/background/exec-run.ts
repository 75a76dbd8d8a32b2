import { exitCodes } from '@tasuki/run-contracts';
import type { ExecRunFlags } from '@tasuki/run-options';
import { runsDirOf } from '@tasuki/run-options/internal';
import { makeIgnoredFolder, tryLock } from '@tasuki/run-system';
import { execRun, type FleetFlags } from '../actions/exec-run.ts';
import type { Session } from '../session.ts';
import { execRunLock, newExecRunId } from './exec-runs.ts';

/** `exec run` in the process that `--background` started. */
export async function execRunDetached(session: Session, flags: ExecRunFlags & FleetFlags): Promise<number> {
  const verdict = await rehearse(session, flags);
  if (verdict !== exitCodes.completed) return verdict;

  const [runsDir, runId] = [runsDirOf(session.cwd), newExecRunId()];
  makeIgnoredFolder(runsDir);
  const { lock } = await tryLock(execRunLock(runsDir, runId), { actor: 'exec-run' });
  if (!lock) throw new Error(`The new id ${runId} is taken`);
  const signal = lock.heedStopRequests(session.interruption());
  try {
    return await execRun(
      { ...session, interruption: () => signal, onRunLock: () => session.detach?.(runId) },
      flags,
    );
  } finally {
    lock.release();
  }
}

/** A dry run refuses all that a real one would, without waiting for a lock or for the base's checks. */
async function rehearse(session: Session, flags: ExecRunFlags & FleetFlags): Promise<number> {
  const output: (() => void)[] = [];
  const held: Session = {
    ...session,
    print: (text) => void output.push(() => session.print(text)),
    tell: (text) => void output.push(() => session.tell(text)),
  };
  const code = await execRun(held, { ...flags, dryRun: true });
  if (code !== exitCodes.completed) for (const show of output) show();
  return code;
}
