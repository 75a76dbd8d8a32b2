import { cancelRun } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import { commandLine } from '../../render/text.ts';
import type { Session } from '../../session.ts';

export async function cancel(session: Session, runId: string, { json }: { json?: boolean }): Promise<number> {
  const { wasRunning, status, resume: words } = await cancelRun(runId, { cwd: session.cwd });
  const resume = words && commandLine([...session.invocation, ...words]);
  const outcome = wasRunning ? 'has stopped' : 'was not running';
  session.print(
    json
      ? JSON.stringify({ runId, wasRunning, status, resume })
      : `Run ${runId} ${outcome} (${status.replaceAll('_', ' ')}).${resume ? ` To go on: ${resume}` : ''}`,
  );
  return exitCodes.completed;
}
