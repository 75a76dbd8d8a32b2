import { previewItems, runItems } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import type { RegisterTarget } from '@tasuki/run-options';
import { describeItemPlan, showRegisterReport } from '../../render/register-report.ts';
import { outputStyleOf } from '../../render/output-style.ts';
import type { WorkCommand } from '../tasks/work-command.ts';

export async function runSomeItems(command: WorkCommand, target: RegisterTarget): Promise<number> {
  const { session } = command;
  const { dryRun, json } = command.flags;
  const { kind: _kind, items: selection, ...how } = target;
  if (target.commit && target.worktree)
    session.tell('note: --register-commit is ignored in worktree mode, where every item is committed');
  if (dryRun) {
    const items = await previewItems(selection, { ...command.options, ...how });
    session.print(json ? JSON.stringify({ dryRun, items }) : describeItemPlan(items));
    const isRefused = items.some((item) => 'result' in item && item.result === 'failure');
    return isRefused ? exitCodes.failed : exitCodes.completed;
  }
  return command.run(
    (options) => runItems(selection, { ...options, ...how }),
    (report) => {
      showRegisterReport(session, command.project, report, target, command);
      return outputStyleOf(command.project).exitCodeOfRegister(report);
    },
  );
}
