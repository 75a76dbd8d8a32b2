import {
  previewPrompt,
  previewTasks,
  projectFor,
  runPrompt,
  runTasks,
  type TaskSelection,
} from '@tasuki/operations';
import { exitCodes, type PlacementChoice } from '@tasuki/run-contracts';
import {
  parseRunFlags,
  runFlagsIn,
  type Project,
  type RunTarget,
  type SharedRunFlags,
} from '@tasuki/run-options';
import { readText } from '@tasuki/run-system';
import type { SchedulePreview, ScheduleReport } from '@tasuki/schedule-runner';
import type { RunTerms } from '../../render/going-on.ts';
import { describePlannedCommands } from '../../render/planned-commands.ts';
import { describePlan, isMissing, showTaskReport } from '../../render/task-report.ts';
import type { Session } from '../../session.ts';
import { outputStyleOf } from '../../render/output-style.ts';
import { WorkCommand } from './work-command.ts';

export interface TaskFlags extends SharedRunFlags, PlacementChoice {
  title?: string;
  paths?: string[];
  changes?: 'required' | 'optional';
  accept?: string[];
  review?: string | false;
  attempts?: number;
  dryRun?: boolean;
  json?: boolean;
}

/** Where a report goes, and in whose words. */
export interface ReportOutput {
  session: Session;
  project: Project;
  flags: { json?: boolean; until?: string };
  mode?: RunTerms['mode'];
}

const MAX_PROMPT_BYTES = 1024 * 1024;

export async function runScheduled(command: WorkCommand, target: RunTarget): Promise<number> {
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
  const project = await projectFor(where, { oneOff: true, dryRun: true });
  const prompt = text === '-' ? await readText(session.stdin, 'standard input', MAX_PROMPT_BYTES) : text;
  const mode = parseRunFlags({ ...runFlagsIn(flags), auto: true }, Date.now());
  const command = new WorkCommand({ name: 'task', session, flags, where, project, mode });
  const { title, paths, changes, accept, review, attempts } = flags;
  const task = { title, paths, changes, accept, review, attempts };
  if (flags.dryRun) return showPreview(command, await previewPrompt(prompt, { ...command.options, ...task }));
  return command.run(
    (options) => runPrompt(prompt, { ...options, ...task }),
    (report) => showReport(command, report),
  );
}

export function showPreview({ session, project, flags }: ReportOutput, preview: SchedulePreview): number {
  session.print(
    flags.json ? JSON.stringify({ dryRun: true, ...preview }) : describePreview(project, preview),
  );
  return preview.tasks.length === 0 && preview.passedOver.length > 0 ? exitCodes.failed : exitCodes.completed;
}

export function showReport(
  { session, project, flags, mode }: ReportOutput,
  report: ScheduleReport,
  target?: RunTarget,
): number {
  const [whenIdle, terms] = [describeIdleRun(project, report, target), mode && { mode, flags }];
  showTaskReport(session, project, report, { json: flags.json, whenIdle, terms, target });
  return exitCodes[outputStyleOf(project).statusOfSchedule(report)];
}

function describePreview(project: Project, preview: SchedulePreview): string {
  const style = outputStyleOf(project);
  if (!style.previewsCommands) return describePlan(preview);
  return describePlannedCommands(preview, style.describeNothingToRun(preview.passedOver.length));
}

function describeIdleRun(project: Project, report: ScheduleReport, target?: RunTarget): string {
  if (target?.kind === 'auto') return outputStyleOf(project).describeNothingToRun(report.passedOver.length);
  const named = target && 'id' in target ? report.tasks.find(({ id }) => id === target.id) : undefined;
  // The report itself says what has become of work that the target lacks.
  if (named?.state !== 'done' || isMissing(named)) return 'No task was run.';
  return `${named.id} is already done. "tasuki exec reopen --task ${named.id}" lets it run again.`;
}

export function selectionOf(target: RunTarget): TaskSelection {
  switch (target.kind) {
    case 'auto':
      return {
        strategy: target.strategy,
        rounds: target.rounds,
        watch: target.watch,
        issues: target.issues?.label,
        issuesOnly: target.issues?.alone,
      };
    case 'task':
      return { task: target.id, restart: target.restart, watch: target.watch };
    case 'resume':
      return { resume: true, task: target.id, from: target.from };
    case 'due':
      return { due: true };
  }
}
