import { exitCodes } from '@tasuki/run-contracts';
import { runsDirOf } from '@tasuki/run-options';
import { listWorkflowRuns } from '@tasuki/run-store';
import { describeCost, localTime } from '../render/amounts.ts';
import { table } from '../render/text.ts';
import type { Session } from '../session.ts';

export function listRuns(session: Session, { json }: { json?: boolean }): number {
  const runs = listWorkflowRuns(runsDirOf(session.cwd));
  const rows = runs.map(({ runId, name, status, updatedAt, usage }) => [
    runId,
    name,
    status,
    localTime(updatedAt),
    usage ? describeCost(usage) : '',
  ]);
  if (json) session.print(JSON.stringify({ runs }));
  else if (runs.length === 0) session.tell('No runs yet.');
  else session.print(table([['RUN', 'NAME', 'STATUS', 'UPDATED', 'COST'], ...rows]));
  return exitCodes.completed;
}
