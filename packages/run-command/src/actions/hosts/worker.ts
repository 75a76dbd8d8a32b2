import { runWorker } from '@tasuki/operations';
import { exitCodes, type Permission, type PlacementChoice } from '@tasuki/run-contracts';
import type { Session } from '../../session.ts';
import type { ProjectFlags } from '../in-project.ts';

export interface WorkerFlags extends PlacementChoice, ProjectFlags {
  concurrency?: number;
  allow?: Permission[];
}

export async function worker(session: Session, flags: WorkerFlags): Promise<number> {
  const { queue, remote, concurrency, allow, project, execDefaults = flags.agentConfig } = flags;
  const { drain, signal } = session.draining();
  await runWorker({
    queue,
    remote,
    cwd: session.cwd,
    env: session.env,
    concurrency,
    allow,
    project,
    execDefaults,
    drain,
    signal,
    onEvent: (event) => {
      if (event.type === 'notice') session.tell(`${new Date().toISOString()} ${event.message}`);
    },
  });
  return signal.aborted ? exitCodes.cancelled : exitCodes.completed;
}
