import { RunSupervisor } from '@tasuki/pipeline-runner';
import { isTasukiError, toProblem, type Problem, type RunStatus } from '@tasuki/run-contracts';
import type { Project, RunMode, RunTarget, UpkeepContext } from '@tasuki/run-options';
import { refuseUnknownOptions } from '@tasuki/run-system';
import {
  Board,
  previewSchedule,
  refreshDerivedFiles,
  selectTasks,
  writeViews,
  type SchedulePreview,
  type ScheduleReport,
  type ScheduleRunOptions,
} from '@tasuki/schedule-runner';
import type { DryRunOption } from '../project/options.ts';
import { inTurn } from '../running/in-turn.ts';
import { modeOf, RUN_KEYS, type WorkOptions } from '../running/options.ts';
import { wherePlaced } from '../running/placement.ts';
import { requireTasks } from './require-tasks.ts';
import { runBoard } from './run-board.ts';
import { readyTasks, type ReadyOrder } from './run-tasks.ts';

export type CycleEvent =
  | { type: 'step_started'; step: 'resume' | 'refresh' | 'auto' }
  | { type: 'step_refused'; problem: Problem }
  | { type: 'tasks_ran'; target: RunTarget; report: ScheduleReport }
  | { type: 'tasks_previewed'; preview: SchedulePreview }
  /** Progress in building the project's generated files. */
  | { type: 'upkeep'; line: string };

export interface CycleOptions extends WorkOptions, ReadyOrder, DryRunOption {
  /** The cycle waits for it. */
  onStep?: (event: CycleEvent) => void | Promise<void>;
}

export interface CycleReport {
  status: RunStatus;
  /** How each step that ran has ended: `success`, `paused`, `cancelled`, or `failure` with perhaps its part. */
  steps: Record<string, string>;
}

const RESULTS: Partial<Record<RunStatus, string>> = {
  completed: 'success',
  paused: 'paused',
  cancelled: 'cancelled',
};

/** One unattended pass: resumes what is due, rebuilds what is stale, and runs what is ready. */
export async function runCycle(options: CycleOptions = {}): Promise<CycleReport> {
  refuseUnknownOptions('runCycle', options, {
    ...RUN_KEYS,
    strategy: true,
    rounds: true,
    dryRun: true,
    onStep: true,
  });
  const mode = modeOf(readyTasks(options), options);
  const { target } = mode;
  const run = (project: Project): Promise<CycleReport> => new Cycle(project, mode, options).run();
  return options.dryRun ? wherePlaced({ target, dryRun: true }, options, run) : inTurn(target, options, run);
}

class Cycle {
  readonly #project: Project;
  readonly #options: CycleOptions;
  readonly #report: CycleReport = { status: 'completed', steps: {} };
  readonly #mode: RunMode;
  /** One for all steps, so that one spending cap covers the whole cycle. */
  readonly #supervisor: RunSupervisor;

  constructor(project: Project, mode: RunMode, options: CycleOptions) {
    this.#project = project;
    this.#mode = mode;
    this.#options = options;
    const { runAgent, commands, onEvent } = options;
    this.#supervisor = new RunSupervisor(project, mode.limits, { runAgent, commands, onEvent });
  }

  /** A failed resume is recorded and the cycle goes on. Any other failure ends it. */
  async run(): Promise<CycleReport> {
    await this.#tell({ type: 'step_started', step: 'resume' });
    await this.#step('resume', async () => this.#runTasks(await Board.open(this.#project), { kind: 'due' }));
    const board = this.#report.status !== 'cancelled' && (await this.#keepUp()) && (await this.#refresh());
    if (board) {
      await this.#tell({ type: 'step_started', step: 'auto' });
      const betweenRounds = async (): Promise<void> => {
        if (await this.#project.schedule.upkeep.rebuild(this.#upkeepContext())) await board.reload();
        await refreshDerivedFiles(board);
      };
      await this.#step('auto', () => this.#runTasks(board, this.#mode.target, { betweenRounds }));
    }
    return this.#report;
  }

  async #keepUp(): Promise<boolean> {
    for (const { name, run } of this.#project.schedule.upkeep.cycleSteps(this.#upkeepContext())) {
      if (!(await this.#step(name, run))) return false;
    }
    return true;
  }

  async #refresh(): Promise<Board | undefined> {
    await this.#tell({ type: 'step_started', step: 'refresh' });
    let board: Board | undefined;
    const passed = await this.#step('refresh', async () => {
      board = await Board.open(this.#project);
      if (!this.#options.dryRun) await writeViews(requireTasks(board));
    });
    if (!passed) this.#report.steps.refresh = `failure(${board?.tasks.length ? 'refresh' : 'validate'})`;
    return passed ? board : undefined;
  }

  #upkeepContext(): UpkeepContext {
    return { dryRun: this.#options.dryRun ?? false, report: (line) => this.#tell({ type: 'upkeep', line }) };
  }

  async #runTasks(board: Board, target: RunTarget, own: ScheduleRunOptions = {}): Promise<RunStatus> {
    const mode = { ...this.#mode, target };
    if (target.kind === 'due' && selectTasks(board, target).length === 0) return 'completed';
    if (this.#options.dryRun) {
      const preview = await previewSchedule(board, mode);
      await this.#tell({ type: 'tasks_previewed', preview });
      return preview.tasks.length === 0 && preview.passedOver.length > 0 ? 'failed' : 'completed';
    }
    const report = await runBoard(board, mode, this.#options, { ...own, supervisor: this.#supervisor });
    await this.#tell({ type: 'tasks_ran', target, report });
    return this.#project.output.statusOfSchedule?.(report) ?? report.status;
  }

  /** Records how the step ended, and says whether it succeeded. */
  async #step(name: string, act: () => Promise<RunStatus | void>): Promise<boolean> {
    const status = (await act().catch((error: unknown) => this.#refused(error))) ?? 'completed';
    this.#report.steps[name] = RESULTS[status] ?? 'failure';
    if (status === 'cancelled' || (status !== 'completed' && this.#report.status !== 'failed'))
      this.#report.status = status;
    return status === 'completed';
  }

  async #refused(error: unknown): Promise<RunStatus> {
    if (!isTasukiError(error)) throw error;
    await this.#tell({ type: 'step_refused', problem: toProblem(error) });
    return 'failed';
  }

  readonly #tell = async (event: CycleEvent): Promise<void> => this.#options.onStep?.(event);
}
