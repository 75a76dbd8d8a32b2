import { basename } from 'node:path';
import { exitCodes, isTasukiError, toProblem } from '@tasuki/run-contracts';
import { parseRunFlags, type ExecRunFlags, type Project, type RunMode } from '@tasuki/run-options';
import type { StaleTrack } from '@tasuki/run-options/internal';
import { Board, type ScheduleRunOptions } from '@tasuki/schedule-runner';
import {
  refreshDerivedFiles,
  selectTasks,
  writeIndex,
  writeTrack,
  writeViews,
} from '@tasuki/schedule-runner/internal';
import { describeFault } from '../render/error.ts';
import type { Session } from '../session.ts';
import { voiceFor } from '../voices/voices.ts';
import type { FleetFlags } from './exec-run.ts';
import { inProject } from './in-project.ts';
import { wherePlaced } from './on-workers.ts';
import { requireTasks } from './require-tasks.ts';
import { underRunLock } from './run-lock.ts';
import { runBoard, showScheduleReport, watchSchedule } from './run-tasks.ts';

const RESULTS: Record<number, string> = {
  [exitCodes.completed]: 'success',
  [exitCodes.paused]: 'paused',
  [exitCodes.cancelled]: 'cancelled',
};

export function execCycle(session: Session, flags: ExecRunFlags & FleetFlags): Promise<number> {
  return inProject(session, flags, (project) => {
    const mode = parseRunFlags({ ...flags, auto: true }, Date.now());
    // With --json, stdout is kept for the one value at the end.
    const steps = flags.json ? { ...session, print: session.tell } : session;
    const cycle = async (locked: Project): Promise<number> => {
      const { code, results } = await new Cycle(steps, locked, mode, flags.dryRun ?? false).run();
      const summary = Object.entries(results).map(([step, result]) => `${step}=${result}`);
      session.print(
        flags.json ? JSON.stringify({ steps: results }) : `[cycle] summary: ${summary.join(', ')}`,
      );
      return code;
    };
    return wherePlaced(session, { project, target: mode.target }, flags, (placed) =>
      underRunLock(session, placed, { name: 'cycle' }, flags, cycle),
    );
  });
}

class Cycle {
  readonly #session: Session;
  readonly #project: Project;
  readonly #dryRun: boolean;
  readonly #results: Record<string, string> = {};
  #mode: RunMode;
  #code: number = exitCodes.completed;

  constructor(session: Session, project: Project, mode: RunMode, dryRun: boolean) {
    this.#session = session;
    this.#project = project;
    this.#mode = mode;
    this.#dryRun = dryRun;
  }

  /** A failed resume is recorded and the cycle goes on. Any other failure ends it. */
  async run(): Promise<{ code: number; results: Record<string, string> }> {
    this.#announce(1, 'resume due limit-deferred tasks');
    await this.#step('resume', async () => this.#runTasks(await Board.open(this.#project), { kind: 'due' }));
    const board =
      this.#code !== exitCodes.cancelled &&
      (await this.#index()) &&
      (await this.#tracks()) &&
      (await this.#refresh());
    if (board) {
      this.#announce(5, 'exec run --auto');
      const betweenRounds = async (): Promise<void> => {
        if (await this.#rebuildStaleTracks()) await board.reload();
        await refreshDerivedFiles(board);
      };
      await this.#step('auto', () => this.#runTasks(board, this.#mode.target, { betweenRounds }));
    }
    return { code: this.#code, results: this.#results };
  }

  async #index(): Promise<boolean> {
    if (!this.#project.schedule.sources) return true;
    this.#announce(2, 'index build');
    return this.#step('index', async () => {
      if (!this.#dryRun) await writeIndex(this.#project);
    });
  }

  async #tracks(): Promise<boolean> {
    if (!this.#project.schedule.sources?.staleTracks().length) return true;
    return this.#step('schedule', async () => {
      await this.#rebuildStaleTracks();
    });
  }

  async #refresh(): Promise<Board | undefined> {
    this.#announce(4, 'exec validate, exec refresh');
    let board: Board | undefined;
    const passed = await this.#step('refresh', async () => {
      board = await Board.open(this.#project);
      if (!this.#dryRun) await writeViews(requireTasks(board));
    });
    if (!passed) this.#results.refresh = `failure(${board?.tasks.length ? 'refresh' : 'validate'})`;
    return passed ? board : undefined;
  }

  /** Whether there were any. */
  async #rebuildStaleTracks(): Promise<boolean> {
    const stale = this.#project.schedule.sources?.staleTracks() ?? [];
    const options = { force: true, dryRun: this.#dryRun };
    await rebuildTracks(stale, (track) => writeTrack(this.#project, track, options), this.#session.print);
    return stale.length > 0;
  }

  async #runTasks(board: Board, target: RunMode['target'], options?: ScheduleRunOptions): Promise<number> {
    const mode = { ...this.#mode, target };
    if (target.kind === 'due' && selectTasks(board, target).length === 0) return exitCodes.completed;
    if (this.#dryRun) return runBoard(this.#session, board, mode, { dryRun: true });
    const report = await watchSchedule(this.#session, board, mode, options);
    showScheduleReport(this.#session, this.#project, mode, report);
    // One spending cap covers the whole cycle.
    const { maxCostUsd } = mode.limits;
    const left = maxCostUsd && Math.max(0, maxCostUsd - (report.usage.costUsd ?? 0));
    this.#mode = { ...this.#mode, limits: { ...mode.limits, maxCostUsd: left } };
    return voiceFor(this.#project).exitCodeOfSchedule(report);
  }

  /** Records how the step ended, and says whether it succeeded. */
  async #step(name: string, act: () => Promise<number | void>): Promise<boolean> {
    const code = (await act().catch((error: unknown) => this.#refused(error))) ?? exitCodes.completed;
    this.#results[name] = RESULTS[code] ?? 'failure';
    if (code === exitCodes.cancelled || (code !== exitCodes.completed && this.#code !== exitCodes.failed))
      this.#code = code;
    return code === exitCodes.completed;
  }

  #refused(error: unknown): number {
    if (!isTasukiError(error)) throw error;
    this.#session.tell(describeFault('error', toProblem(error)));
    return exitCodes.failed;
  }

  #announce(step: number, text: string): void {
    this.#session.print(describeStep(step, text));
  }
}

/** In order, up to the first that fails. */
export async function rebuildTracks(
  stale: readonly StaleTrack[],
  build: (track: string) => Promise<unknown>,
  print: Session['print'],
): Promise<void> {
  for (const { track, strategyFile, reason } of stale) {
    print(describeStep(3, `rebuild stale schedule track ${basename(strategyFile)} (${reason})`));
    await build(track).catch((error: unknown) => {
      print(`[cycle] schedule build failed for track ${track} — aborting auto step`);
      throw error;
    });
  }
}

function describeStep(step: number, text: string): string {
  return `[cycle] step ${step}/5: ${text}`;
}
