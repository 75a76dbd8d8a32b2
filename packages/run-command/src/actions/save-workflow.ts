import { exitCodes } from '@tasuki/run-contracts';
import { openProject } from '@tasuki/run-options';
import { saveWorkflow, type SaveOptions } from '@tasuki/workflow-runner';
import { commandLine, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';

export interface SaveFlags extends SaveOptions {
  json?: boolean;
}

export async function save(session: Session, runId: string, flags: SaveFlags): Promise<number> {
  const saved = await saveWorkflow(await openProject(session.cwd, session.env), runId, flags);
  session.print(flags.json ? JSON.stringify(saved) : shortPath(saved.file));
  session.tell(`Saved. To run it: ${commandLine([...session.invocation, 'workflow', 'run', saved.name])}`);
  return exitCodes.completed;
}
