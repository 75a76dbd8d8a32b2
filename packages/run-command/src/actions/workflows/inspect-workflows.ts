import { checkWorkflow, listWorkflows } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import { describeFault } from '../../render/error.ts';
import { oneLine, table } from '../../render/text.ts';
import type { Session } from '../../session.ts';
import { sourceOf } from './workflow-source.ts';

export async function list(session: Session, { json }: { json?: boolean }): Promise<number> {
  const catalog = await listWorkflows({ cwd: session.cwd, env: session.env });
  const rows = catalog.workflows.map(({ name, origin, description }) => [
    name,
    origin,
    oneLine(description, 100),
  ]);
  session.print(json ? JSON.stringify(catalog) : table(rows));
  for (const problem of catalog.unreadable) session.tell(describeFault('skipped', problem));
  return exitCodes.completed;
}

export async function check(session: Session, target: string, { json }: { json?: boolean }): Promise<number> {
  const { cwd, env } = session;
  const { ok, name, errors, warnings } = await checkWorkflow(await sourceOf(session, target), { cwd, env });
  for (const problem of warnings) session.tell(describeFault('warning', problem));
  for (const problem of errors) session.tell(describeFault('error', problem));
  if (json) session.print(JSON.stringify({ ok, name, errors, warnings }));
  else if (ok) session.print(`${oneLine(name)}: ok`);
  return ok ? exitCodes.completed : exitCodes.failed;
}
