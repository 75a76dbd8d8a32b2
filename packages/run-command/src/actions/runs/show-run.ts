import { showRun } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import { describeRun } from '../../render/run-details.ts';
import { commandLine, printable } from '../../render/text.ts';
import type { Session } from '../../session.ts';

export async function show(
  session: Session,
  id: string | undefined,
  { json }: { json?: boolean },
): Promise<number> {
  const details = await showRun(id, { cwd: session.cwd, env: session.env });
  const { run, view, questions } = details;
  const resume = run.resume && commandLine([...session.invocation, ...run.resume]);
  session.print(
    json
      ? JSON.stringify({ ...run, ...view, updatedAt: run.updatedAt, lock: undefined, resume, questions })
      : printable(describeRun(session, details)),
  );
  return exitCodes.completed;
}
