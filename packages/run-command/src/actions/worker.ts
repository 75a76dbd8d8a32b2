import { exitCodes, withDefaults, type Permission, type PlacementChoice } from '@tasuki/run-contracts';
import type { Session } from '../session.ts';
import type { ProjectFlags } from './in-project.ts';
import { loadTemporal } from './temporal.ts';

export interface WorkerFlags extends PlacementChoice, ProjectFlags {
  concurrency?: number;
  allow?: Permission[];
}

export async function worker(session: Session, flags: WorkerFlags): Promise<number> {
  const { runWorker } = await loadTemporal();
  const { concurrency, allow, project, execDefaults = flags.agentConfig } = flags;
  const { drain, signal } = session.draining();
  await runWorker({
    placement: withDefaults(flags),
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
