import { exitCodes } from '@tasuki/run-contracts';
import { defineOneOffTask, openProject, parseRunFlags } from '@tasuki/run-options';
import type { Project, RunMode, SharedRunFlags } from '@tasuki/run-options';
import { readText } from '@tasuki/run-system';
import { Board, previewSchedule, runSchedule, type ScheduleRunOptions } from '@tasuki/schedule-runner';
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
  return runBoard(session, requireTasks(await Board.open(project)), mode, flags);
}

/** Takes no run lock, so that it can go beside `exec run`: the two share the merge queue. */
export async function runOneOff(session: Session, text: string, flags: TaskFlags): Promise<number> {
  const project = await openProject(session.cwd, session.env);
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
  return runBoard(session, await Board.open(project, [node]), mode, flags, { beforeFirstClaim: save });
}

export async function runBoard(
  session: Session,
  board: Board,
  mode: RunMode,
  { dryRun, json }: OutputFlags,
  options?: ScheduleRunOptions,
): Promise<number> {
  if (dryRun) {
    const preview = await previewSchedule(board, mode);
    session.print(json ? JSON.stringify({ dryRun, ...preview }) : describePlan(preview));
    return exitCodes.completed;
  }
  const signal = session.interruption();
  const report = await watchRun(session, board.project, (onEvent) =>
    runSchedule(board, mode, { ...options, signal, onEvent }),
  );
  showTaskReport(session, report, json);
  return exitCodes[report.status];
}
