import { exitCodes } from '@tasuki/run-contracts';
import { openProject } from '@tasuki/operations';
import { newWorkflow, saveWorkflow, type SaveOptions } from '@tasuki/workflow-runner/internal';
import { commandLine, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';

export interface SaveFlags extends SaveOptions {
  json?: boolean;
}

export async function save(session: Session, runId: string, flags: SaveFlags): Promise<number> {
  const saved = await saveWorkflow(await openProject(session.cwd, session.env), runId, flags);
  return announce(session, saved, 'Saved', flags.json);
}

export async function create(
  session: Session,
  pattern: string,
  name: string | undefined,
  { json }: { json?: boolean },
): Promise<number> {
  const created = await newWorkflow(await openProject(session.cwd, session.env), pattern, name);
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
