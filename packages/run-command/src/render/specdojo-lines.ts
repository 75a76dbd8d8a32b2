import type { PlannedTask, SchedulePreview, ScheduleReport } from '@tasuki/schedule-runner';
import { oneLine } from './text.ts';

// Lines that scripts written for SpecDojo look for.

export function describeIdleRun({ passedOver }: Pick<ScheduleReport, 'passedOver'>): string {
  return `[run] no ${passedOver.length > 0 ? 'executable' : 'ready'} tasks — exit`;
}

export function describeSpecDojoPlan(preview: SchedulePreview): string {
  return [
    ...preview.tasks.map(describePlannedTask),
    ...preview.passedOver.map(({ id, reason }) => `${id}: passed over: ${oneLine(reason)}`),
    ...(preview.tasks.length === 0 ? [describeIdleRun(preview)] : []),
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
