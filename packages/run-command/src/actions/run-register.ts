import { previewRegister, Register, runRegister } from '@tasuki/register-runner';
import { exitCodes } from '@tasuki/run-contracts';
import type { Project, RegisterTarget, RunMode } from '@tasuki/run-options';
import { describeItemPlan, showRegisterReport } from '../render/register-report.ts';
import type { Session } from '../session.ts';
import { voiceFor } from '../voices/voices.ts';
import { watchRun } from './watch-run.ts';

export async function runItems(
  session: Session,
  project: Project,
  mode: RunMode<RegisterTarget>,
  { dryRun, json }: { dryRun?: boolean; json?: boolean },
): Promise<number> {
  const register = new Register(project);
  if (mode.target.commit && mode.target.worktree)
    session.tell('note: --register-commit is ignored in worktree mode, where every item is committed');
  if (dryRun) {
    const items = await previewRegister(register, mode);
    session.print(json ? JSON.stringify({ dryRun, items }) : describeItemPlan(items));
    const isRefused = items.some((item) => 'result' in item && item.result === 'failure');
    return isRefused ? exitCodes.failed : exitCodes.completed;
  }

  const signal = session.interruption();
  const report = await watchRun(session, project, (onEvent) =>
    runRegister(register, mode, { signal, onEvent }),
  );
  showRegisterReport(session, project, report, mode.target, json);
  return voiceFor(project).exitCodeOfRegister(report);
}
