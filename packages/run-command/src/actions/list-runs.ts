import { exitCodes } from '@tasuki/run-contracts';
import { runsDirOf } from '@tasuki/run-options/internal';
import { viewRun, type RunListing } from '@tasuki/run-store';
import truncate from 'cli-truncate';
import { listExecRuns } from '../background/exec-runs.ts';
import { describeAge, describeCost } from '../render/amounts.ts';
import { commandLine, oneLine, table } from '../render/text.ts';
import type { Session } from '../session.ts';
import { listCurrentRuns } from './current-runs.ts';

const LINE_WIDTH = 80;

type Row = Pick<RunListing, 'runId' | 'name' | 'title' | 'status' | 'updatedAt' | 'usage'> & {
  kind: RunListing['kind'] | 'exec';
  resume?: string;
};

export async function list(session: Session, { json }: { json?: boolean }): Promise<number> {
  const stored = await listCurrentRuns(session, (message) => session.tell(`skipped: ${message}`));
  const execs = listExecRuns(runsDirOf(session.cwd)).map((run): Row => ({
    ...run,
    kind: 'exec',
    name: 'exec run',
    status: 'running',
  }));
  const runs = [...stored.map((run) => rowOf(session, run)), ...execs].sort((a, b) =>
    b.updatedAt.localeCompare(a.updatedAt),
  );

  if (json) session.print(JSON.stringify({ runs }));
  else if (runs.length === 0) session.tell('No runs yet.');
  else showTable(session, runs);
  return exitCodes.completed;
}

function rowOf({ invocation }: Session, run: RunListing): Row {
  const { folder: _folder, lock: _lock, resume, ...row } = run;
  // Only the events know what a run has spent since its last orderly end.
  const isUnsettled = run.status === 'running' || run.status === 'interrupted';
  return {
    ...row,
    usage: isUnsettled ? viewRun(run).usage : run.usage,
    resume: resume && commandLine([...invocation, ...resume]),
  };
}

function showTable({ print, tell }: Session, runs: readonly Row[]): void {
  const rows = runs.map((run) => [
    shortestId(run),
    run.status,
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
