import type { EventListener } from '@tasuki/run-contracts';
import type { Project, RunMode } from '@tasuki/run-options';
import { refuseUnknownOptions, type KnownOptions } from '@tasuki/run-system';
import type { Pipeline } from '../pipeline-types.ts';
import { RunSupervisor, type SupervisorOptions } from './run-supervisor.ts';

/** What every run of tasks takes. Its limits are in its mode. */
export interface RunOptions extends Pick<SupervisorOptions, 'runAgent' | 'commands'> {
  signal?: AbortSignal;
  onEvent?: EventListener;
  /** For runs that share one cap and one clock. Its limits, agents and commands then hold, in place of this run's. */
  supervisor?: RunSupervisor;
}

export const RUN_OPTIONS: KnownOptions<RunOptions> = {
  signal: true,
  onEvent: true,
  runAgent: true,
  commands: true,
  supervisor: true,
};

/** What `runTaskSource` and its source work with. */
export interface PreparedRun {
  project: Project;
  mode: RunMode<unknown>;
  supervisor: RunSupervisor;
  pipeline: Pipeline;
  emit: EventListener;
  signal?: AbortSignal;
}

/** Writes nothing. Throws if tasks cannot run in this checkout. */
export async function prepareRun(
  project: Project,
  mode: RunMode<unknown>,
  options: RunOptions & { inPlace?: boolean } = {},
): Promise<PreparedRun> {
  refuseUnknownOptions('prepareRun', options, { ...RUN_OPTIONS, inPlace: true });
  const { signal, onEvent: emit = () => {}, inPlace } = options;
  const supervisor = supervisorFor(project, mode, options);
  const pipeline = await supervisor.openPipeline({ onEvent: emit, inPlace });
  return { project, mode, supervisor, pipeline, emit, signal };
}

export function supervisorFor(
  project: Project,
  mode: RunMode<unknown>,
  { supervisor, runAgent, commands, onEvent }: RunOptions = {},
): RunSupervisor {
  refuseUnknownOptions('a run mode', mode, {
    target: true,
    parallel: true,
    picks: true,
    limits: true,
    checkBase: true,
  });
  return supervisor ?? new RunSupervisor(project, mode.limits, { runAgent, commands, onEvent });
}
