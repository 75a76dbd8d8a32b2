import { exitCodes, type PlacementChoice } from '@tasuki/run-contracts';
import { openProject } from '@tasuki/operations';
import { parseRunFlags, type Project, type RunMode, type SharedRunFlags } from '@tasuki/run-options';
import { defineOneOffTask } from '@tasuki/run-options/internal';
import { readText } from '@tasuki/run-system';
import {
  Board,
  previewSchedule,
  runSchedule,
  type ScheduleReport,
  type ScheduleRunOptions,
} from '@tasuki/schedule-runner';
import { refreshDerivedFiles, writeViews } from '@tasuki/schedule-runner/internal';
import { showTaskReport } from '../render/task-report.ts';
import type { Session } from '../session.ts';
import { voiceFor } from '../voices/voices.ts';
import { wherePlaced } from './on-workers.ts';
import { requireTasks } from './require-tasks.ts';
import { watchRun } from './watch-run.ts';

interface OutputFlags {
  dryRun?: boolean;
  json?: boolean;
}

export interface TaskFlags extends OutputFlags, SharedRunFlags, PlacementChoice {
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
  const { target } = mode;
  if (target.kind === 'resume' && target.id !== undefined)
    voiceFor(project).requireResumable?.(board, target.id);
  return runBoard(session, board, mode, flags, { betweenRounds: () => refreshDerivedFiles(board) });
}

/** Takes no run lock, so that it can go beside `exec run`: the two share the merge queue. */
export async function runOneOff(session: Session, text: string, flags: TaskFlags): Promise<number> {
  const project = await openProject(session.cwd, session.env);
  const prompt = text === '-' ? await readText(session.stdin, 'standard input', MAX_PROMPT_BYTES) : text;
  return wherePlaced(session, { project }, flags, (placed) =>
    runPrompt(session, placed.oneOffs ?? placed, prompt, flags),
  );
}

async function runPrompt(
  session: Session,
  project: Project,
  prompt: string,
  flags: TaskFlags,
): Promise<number> {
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
  return runBoard(session, await Board.openWith(project, [node]), mode, flags, { beforeClaim: save });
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
    session.print(json ? JSON.stringify({ dryRun, ...preview }) : voiceFor(project).describePlan(preview));
    return preview.tasks.length === 0 && preview.passedOver.length > 0
      ? exitCodes.failed
      : exitCodes.completed;
  }
  const report = await watchSchedule(session, board, mode, options);
  showScheduleReport(session, project, mode, report, json);
  return voiceFor(project).exitCodeOfSchedule(report);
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
  project: Project,
  { target }: RunMode,
  report: ScheduleReport,
  json?: boolean,
): void {
  showTaskReport(session, project, report, json, voiceFor(project).describeIdleRun(report, target));
}
