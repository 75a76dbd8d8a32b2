import { listRuns, type RunSummary } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import truncate from 'cli-truncate';
import { describeAge, describeCost } from '../../render/amounts.ts';
import { commandLine, oneLine, table } from '../../render/text.ts';
import type { Session } from '../../session.ts';

const LINE_WIDTH = 80;

type Row = Omit<RunSummary, 'resume'> & { resume?: string };

export async function list(session: Session, { json }: { json?: boolean }): Promise<number> {
  const { cwd, env, invocation, tell } = session;
  const found = await listRuns({ cwd, env, onDamaged: (message) => tell(`skipped: ${message}`) });
  const runs = found.map((run) => ({
    ...run,
    resume: run.resume && commandLine([...invocation, ...run.resume]),
  }));
  if (json) session.print(JSON.stringify({ runs }));
  else if (runs.length === 0) session.tell('No runs yet.');
  else showTable(session, runs);
  return exitCodes.completed;
}

function showTable({ print, tell }: Session, runs: readonly Row[]): void {
  const rows = runs.map((run) => [
    shortestId(run),
    run.taskStatus ?? run.status,
    describeAge(Date.now() - Date.parse(run.updatedAt)),
    run.usage ? describeCost(run.usage) : '',
    run.title ?? run.name,
  ]);
  const lines = table([['RUN', 'STATUS', 'AGE', 'COST', 'NAME'], ...rows]).split('\n');
  // The name comes last, so that it alone is cut.
  print(lines.map((line) => truncate(line, LINE_WIDTH)).join('\n'));
  for (const { name, status, resume } of runs) {
    if (resume && (status === 'interrupted' || status === 'paused'))
      tell(`${oneLine(name)} is ${status}. To go on: ${resume}`);
  }
}

/** The `runs` commands take a task's id as well as its run's. */
function shortestId({ kind, name, runId }: Row): string {
  return kind === 'task' && name.length <= runId.length ? name : runId;
}
