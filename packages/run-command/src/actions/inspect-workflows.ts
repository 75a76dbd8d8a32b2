import { exitCodes } from '@tasuki/run-contracts';
import { openProject } from '@tasuki/operations';
import { listWorkflows } from '@tasuki/workflow-runner';
import { loadScript } from '@tasuki/workflow-runner/internal';
import { findUndefinedNames } from '@tasuki/workflow-sandbox/internal';
import { describeFault } from '../render/error.ts';
import { oneLine, table } from '../render/text.ts';
import type { Session } from '../session.ts';
import { sourceOf } from './workflow-source.ts';

export async function list(session: Session, { json }: { json?: boolean }): Promise<number> {
  const catalog = await listWorkflows(await openProject(session.cwd, session.env));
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
  const script = await loadScript(
    await openProject(session.cwd, session.env),
    await sourceOf(session, target),
  );
  const { warnings, meta } = script;
  const errors = findUndefinedNames(script);
  for (const problem of warnings) session.tell(describeFault('warning', problem));
  for (const problem of errors) session.tell(describeFault('error', problem));
  const ok = errors.length === 0;
  if (json) session.print(JSON.stringify({ ok, name: meta.name, errors, warnings }));
  else if (ok) session.print(`${oneLine(meta.name)}: ok`);
  return ok ? exitCodes.completed : exitCodes.failed;
}
