import { exitCodes } from '@tasuki/run-contracts';
import { viewRun } from '@tasuki/run-store';
import { inspectRun } from '@tasuki/workflow-runner/internal';
import { describeRun } from '../render/run-details.ts';
import { commandLine, printable } from '../render/text.ts';
import type { Session } from '../session.ts';
import { listCurrentRuns } from './current-runs.ts';
import { findRun } from './find-run.ts';

export async function showRun(
  session: Session,
  id: string | undefined,
  { json }: { json?: boolean },
): Promise<number> {
  const run = findRun(await listCurrentRuns(session), id);
  const view = viewRun(run);
  const mayAsk = run.kind === 'workflow' && (run.status === 'paused' || run.status === 'running');
  const questions = mayAsk ? inspectRun(run.runId, session).questions : [];
  const resume = run.resume && commandLine([...session.invocation, ...run.resume]);
  session.print(
    json
      ? JSON.stringify({ ...run, ...view, updatedAt: run.updatedAt, lock: undefined, resume, questions })
      : printable(describeRun(session, { run, view, questions })),
  );
  return exitCodes.completed;
}
