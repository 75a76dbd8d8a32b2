import type { PlannedTask, SchedulePreview } from '@tasuki/schedule-runner';
import { oneLine } from './text.ts';

/** A dry run with each task's agent, command and worktree. Scripts look for these lines. */
export function describePlannedCommands(
  { tasks, passedOver }: SchedulePreview,
  nothingToRun: string,
): string {
  return [
    ...tasks.map(describePlannedTask),
    ...passedOver.map(({ id, reason }) => `${id}: passed over: ${oneLine(reason)}`),
    ...(tasks.length === 0 ? [nothingToRun] : []),
  ].join('\n');
}

export function describePlannedTask({
  id,
  title,
  resumed,
  executors,
  reporters,
  plan,
  worktree,
}: PlannedTask): string {
  const [agent] = executors;
  const { mode = 'edit', phase = '-', command, length } = plan ?? {};
  const lines = [
    `Task: ${id} — ${oneLine(title)}  [${mode}]`,
    `  Phase: ${phase}  Mode: ${mode}  Agent: ${agent}`,
    reporters[0] && `  Reporter: ${reporters[0]}`,
    worktree && `  [run] would setup: worktree ${worktree.path} (${worktree.branch})`,
    worktree && `  [dry-run] would ${resumed ? 'resume' : 'claim'}: ${id} as ${agent}`,
    command && `  [dry-run] Command: ${command}`,
    worktree && `  [dry-run] CWD: ${worktree.path}`,
    length && `  [dry-run] Plan: ${length} chars`,
  ];
  return lines.filter(Boolean).join('\n');
}
