import {
  previewPrompt,
  previewTasks,
  projectFor,
  runPrompt,
  runTasks,
  type TaskSelection,
} from '@tasuki/operations';
import { exitCodes, type PlacementChoice } from '@tasuki/run-contracts';
import { parseRunFlags, type Project, type RunTarget, type SharedRunFlags } from '@tasuki/run-options';
import { readText } from '@tasuki/run-system';
import type { SchedulePreview, ScheduleReport } from '@tasuki/schedule-runner';
import { showTaskReport } from '../../render/task-report.ts';
import type { Session } from '../../session.ts';
import { voiceFor } from '../../voices/voices.ts';
import { RunCommand } from './run-command.ts';

export interface TaskFlags extends SharedRunFlags, PlacementChoice {
  title?: string;
  paths?: string[];
  dryRun?: boolean;
  json?: boolean;
}

/** Where a report goes, and in whose words. */
export interface ReportOutput {
  session: Session;
  project: Project;
  flags: { json?: boolean };
}

const MAX_PROMPT_BYTES = 1024 * 1024;

export async function runScheduled(command: RunCommand, target: RunTarget): Promise<number> {
  const selection = selectionOf(target);
  if (command.flags.dryRun)
    return showPreview(command, await previewTasks({ ...command.options, ...selection }));
  return command.run(
    (options) => runTasks({ ...options, ...selection }),
    (report) => showReport(command, report, target),
  );
}

export async function runOneOff(session: Session, text: string, flags: TaskFlags): Promise<number> {
  const where = { cwd: session.cwd, env: session.env };
  const whole = await projectFor(where, { dryRun: true });
  const prompt = text === '-' ? await readText(session.stdin, 'standard input', MAX_PROMPT_BYTES) : text;
  const mode = parseRunFlags({ ...flags, auto: true }, Date.now());
  const command = new RunCommand({
    name: 'task',
    session,
    flags,
    where,
    project: whole.oneOffs ?? whole,
    mode,
  });
  const task = { title: flags.title, paths: flags.paths };
  if (flags.dryRun) return showPreview(command, await previewPrompt(prompt, { ...command.options, ...task }));
  return command.run(
    (options) => runPrompt(prompt, { ...options, ...task }),
    (report) => showReport(command, report),
  );
}

export function showPreview({ session, project, flags }: ReportOutput, preview: SchedulePreview): number {
  session.print(
    flags.json ? JSON.stringify({ dryRun: true, ...preview }) : voiceFor(project).describePlan(preview),
  );
  return preview.tasks.length === 0 && preview.passedOver.length > 0 ? exitCodes.failed : exitCodes.completed;
}

export function showReport(
  { session, project, flags }: ReportOutput,
  report: ScheduleReport,
  target?: RunTarget,
): number {
  const voice = voiceFor(project);
  showTaskReport(session, project, report, flags.json, voice.describeIdleRun(report, target));
  return voice.exitCodeOfSchedule(report);
}

export function selectionOf(target: RunTarget): TaskSelection {
  switch (target.kind) {
    case 'auto':
      return { strategy: target.strategy, rounds: target.rounds };
    case 'task':
      return { task: target.id, restart: target.restart };
    case 'resume':
      return { resume: true, task: target.id, from: target.from };
    case 'due':
      return { due: true };
  }
}
