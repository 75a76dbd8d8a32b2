import { exitCodes } from '@tasuki/run-contracts';
import { openProject } from '@tasuki/operations';
import { serveMcp } from '@tasuki/workflow-tool';
import type { Session } from '../../session.ts';
import { optionsFrom, type WorkflowFlags } from '../workflows/run-workflow.ts';
import { watchRuns } from '../../watch/watch-runs.ts';

export async function mcp(session: Session, flags: WorkflowFlags, version: string): Promise<number> {
  const signal = session.interruption();
  await serveMcp({
    ...optionsFrom(session, flags),
    version,
    input: session.stdin,
    output: process.stdout,
    signal,
    onEvent: watchRuns(session, await openProject(session.cwd, session.env)),
  });
  return signal.aborted ? exitCodes.cancelled : exitCodes.completed;
}
