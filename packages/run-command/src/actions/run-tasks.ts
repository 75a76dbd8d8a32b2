import { exitCodes, TasukiError } from '@tasuki/run-contracts';
import {
  openProject,
  parseRunFlags,
  type Project,
  type RunMode,
  type SharedRunFlags,
} from '@tasuki/run-options';
import { defineOneOffTask } from '@tasuki/run-options/internal';
import { readText } from '@tasuki/run-system/internal';
import {
  Board,
  previewSchedule,
  runSchedule,
  type ScheduleReport,
  type ScheduleRunOptions,
} from '@tasuki/schedule-runner';
import { refreshDerivedFiles, writeViews } from '@tasuki/schedule-runner/internal';
import { describeIdleRun, describeSpecDojoPlan } from '../render/specdojo-lines.ts';
import { describePlan, showTaskReport } from '../render/task-report.ts';
import type { Session } from '../session.ts';
import { requireTasks } from './require-tasks.ts';
import { watchRun } from './watch-run.ts';

interface OutputFlags {
  dryRun?: boolean;
  json?: boolean;
}

export interface TaskFlags extends OutputFlags, SharedRunFlags {
  title?: string;
  paths?: string[];
}

const MAX_PROMPT_BYTES = 1024 * 1024;

export async function runScheduled(
  session: Session,
  project: Project,
  mode: RunMode,
  flags: OutputFlags,
): Promise<number> {
  const board = requireTasks(await Board.open(project));
  if (project.voice === 'specdojo' && mode.target.kind === 'resume' && mode.target.id !== undefined) {
    const { id } = board.find(mode.target.id);
    const state = board.stateOf(id);
    if (state !== 'doing' && state !== 'blocked')
      throw new TasukiError(
        'invalid_input',
        `[resume] ${id} is not resumable (state: ${state}) — nothing to resume.`,
      );
  }
  return runBoard(session, board, mode, flags, { betweenRounds: () => refreshDerivedFiles(board) });
}

/** Takes no run lock, so that it can go beside `exec run`: the two share the merge queue. */
export async function runOneOff(session: Session, text: string, flags: TaskFlags): Promise<number> {
  const opened = await openProject(session.cwd, session.env);
  const project = opened.oneOffs ?? opened;
  const prompt = text === '-' ? await readText(session.stdin, 'standard input', MAX_PROMPT_BYTES) : text;
  const { title, paths, agent, model, allow, reporterBy } = flags;
  const { node, save } = defineOneOffTask(project, {
    prompt,
    title,
    paths,
    agent,
    model,
    allow,
    reporter: reporterBy,
  });
  const mode = parseRunFlags({ ...flags, task: node.id }, Date.now());
  return runBoard(session, await Board.open(project, [node]), mode, flags, { beforeClaim: save });
}

export async function runBoard(
  session: Session,
  board: Board,
  mode: RunMode,
  { dryRun, json }: OutputFlags,
  options?: ScheduleRunOptions,
): Promise<number> {
  const { project } = board;
  if (dryRun) {
    const preview = await previewSchedule(board, mode);
    const describe = project.voice === 'specdojo' ? describeSpecDojoPlan : describePlan;
    session.print(json ? JSON.stringify({ dryRun, ...preview }) : describe(preview));
    return preview.tasks.length === 0 && preview.passedOver.length > 0
      ? exitCodes.failed
      : exitCodes.completed;
  }
  const report = await watchSchedule(session, board, mode, options);
  showScheduleReport(session, project, mode, report, json);
  return exitCodeOf(project, report);
}

export async function watchSchedule(
  session: Session,
  board: Board,
  mode: RunMode,
  options?: ScheduleRunOptions,
): Promise<ScheduleReport> {
  const signal = session.interruption();
  const report = await watchRun(session, board.project, (onEvent) =>
    runSchedule(board, mode, { ...options, signal, onEvent }),
  );
  if (board.project.schedule.sources) await writeViews(board);
  return report;
}

export function showScheduleReport(
  session: Session,
  { voice }: Project,
  { target }: RunMode,
  report: ScheduleReport,
  json?: boolean,
): void {
  const idle = voice === 'specdojo' && target.kind === 'auto' ? describeIdleRun(report) : undefined;
  showTaskReport(session, report, json, idle);
}

/** To SpecDojo's callers, a task that a limit deferred is no failure. The report still says so. */
export function exitCodeOf({ voice }: Project, { status, problem }: ScheduleReport): number {
  return exitCodes[voice === 'specdojo' && status === 'paused' && !problem ? 'completed' : status];
}
