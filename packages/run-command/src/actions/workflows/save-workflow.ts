import { newWorkflow, saveWorkflow } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import type { SaveOptions } from '@tasuki/workflow-runner';
import { commandLine, shortPath } from '../../render/text.ts';
import type { Session } from '../../session.ts';

export interface SaveFlags extends SaveOptions {
  json?: boolean;
}

export async function save(session: Session, runId: string, flags: SaveFlags): Promise<number> {
  const { json, ...options } = flags;
  const saved = await saveWorkflow(runId, { ...options, cwd: session.cwd, env: session.env });
  return announce(session, saved, 'Saved', json);
}

export async function create(
  session: Session,
  pattern: string,
  name: string | undefined,
  { json }: { json?: boolean },
): Promise<number> {
  const created = await newWorkflow(pattern, { name, cwd: session.cwd, env: session.env });
  return announce(session, created, 'Created', json);
}

function announce(
  session: Session,
  saved: { name: string; file: string },
  deed: string,
  json?: boolean,
): number {
  session.print(json ? JSON.stringify(saved) : shortPath(saved.file));
  session.tell(`${deed}. To run it: ${commandLine([...session.invocation, 'workflow', 'run', saved.name])}`);
  return exitCodes.completed;
}
