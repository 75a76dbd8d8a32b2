import { asBackgroundRun } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import type { ExecRunFlags } from '@tasuki/run-options';
import { execRun } from '../actions/tasks/exec-run.ts';
import type { WorkCommandFlags } from '../actions/tasks/work-command.ts';
import type { Session } from '../session.ts';

/** `exec run` in the process that `--background` started. */
export async function execRunDetached(
  session: Session,
  flags: ExecRunFlags & WorkCommandFlags,
): Promise<number> {
  const verdict = await rehearse(session, flags);
  if (verdict !== exitCodes.completed) return verdict;

  return asBackgroundRun(
    (runId, signal) =>
      execRun({ ...session, interruption: () => signal, onRunLock: () => session.detach?.(runId) }, flags),
    { cwd: session.cwd, signal: session.interruption() },
  );
}

/** A dry run refuses all that a real one would, without waiting for a lock or for the base's checks. */
async function rehearse(session: Session, flags: ExecRunFlags & WorkCommandFlags): Promise<number> {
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
