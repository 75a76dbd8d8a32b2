import { prepareRun, RUN_OPTIONS, runTaskSource, type RunOptions } from '@tasuki/pipeline-runner';
import type { Problem, RunStatus, Stage, Usage } from '@tasuki/run-contracts';
import type { RegisterTarget, RunMode } from '@tasuki/run-options';
import { refuseUnknownOptions } from '@tasuki/run-system';
import type { Register } from '../register.ts';
import type { ItemResult } from './item-result.ts';
import { RegisterRunSession } from './register-run-session.ts';
import { RegisterSource } from './register-source.ts';

export type RegisterRunOptions = RunOptions;

export interface RegisterReport {
  status: RunStatus;
  /** One for each selected item, in the order of selection. */
  items: ItemResult[];
  /** Why no more items were started. */
  problem?: Problem;
  usage: Usage;
}

export interface PlannedItem {
  id: string;
  title: string;
  stage: Stage;
  executors: { name: string; command?: string }[];
  reporters: { name: string; command?: string }[];
  /** Absent for a run in place. */
  place?: { worktree: string; branch: string };
}

/** Runs the selected items. Rejects, before any has started, if one of them could never run. */
export async function runRegister(
  register: Register,
  mode: RunMode<RegisterTarget>,
  options: RegisterRunOptions = {},
): Promise<RegisterReport> {
  refuseUnknownOptions('runRegister', options, RUN_OPTIONS);
  const run = await prepareRun(register.project, mode, { ...options, inPlace: !mode.target.worktree });
  const source = await RegisterSource.open(register, mode, run);
  const { status, problem, usage } = await runTaskSource(source, run);
  run.emit({ type: 'run_ended', status, reason: problem?.message });
  return { status, problem, items: source.results, usage };
}

/** Refuses what `runRegister` would refuse. Writes nothing and starts no agent. */
export async function previewRegister(
  register: Register,
  mode: RunMode<RegisterTarget>,
): Promise<(PlannedItem | ItemResult)[]> {
  const run = await prepareRun(register.project, mode, { inPlace: !mode.target.worktree });
  const { openings } = await RegisterSource.open(register, mode, run);
  return Array.from(openings.values(), (opening) => {
    if (!(opening instanceof RegisterRunSession)) return opening;
    const { id, title, ...task } = opening.task;
    const [executors = [], reporters = []] = [task.executors, task.reporters].map((agents) =>
      agents.map(({ name, command }) => ({ name, command })),
    );
    const place = mode.target.worktree ? run.pipeline.placeOf(id) : undefined;
    return { id, title, stage: opening.stage, executors, reporters, place };
  });
}
