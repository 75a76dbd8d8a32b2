import type { EventListener, RunEvent, TimedCommand } from '@tasuki/run-contracts';
import { stamped } from '@tasuki/run-store';
import { describeEnd, OutputTail, runProcess, succeeded, throughShell } from '@tasuki/run-system';
import type { Project } from '@tasuki/run-options';
import { oneLine } from '../render/text.ts';
import type { Session } from '../session.ts';
import { startWatchers } from '../watch/watchers.ts';

/** Shows a run's events, and passes those that need a person to the project's `notify` command. */
export async function watchRun<T>(
  session: Session,
  project: Project,
  run: (onEvent: EventListener) => Promise<T>,
): Promise<T> {
  const { show, end } = startWatchers(session, project);
  const { notify } = project;
  let sending = Promise.resolve();
  let hasBegun = false;
  try {
    return await run((event) => {
      show(event);
      hasBegun ||= event.type === 'run_started' || event.type === 'task_started';
      if (notify && needsAPerson(event, hasBegun))
        sending = sending.then(() => send(session, project, notify, event));
    });
  } finally {
    await Promise.all([end(), sending]);
  }
}

/** A run that found nothing to do is no news: a timer may start one every minute. */
function needsAPerson(event: RunEvent, hasBegun: boolean): boolean {
  if (event.type === 'task_ended') return event.outcome.status === 'blocked';
  if (event.type === 'run_ended') return hasBegun || event.status !== 'completed';
  return event.type === 'question_asked';
}

/** A notice that cannot be sent is said, and changes nothing about the run. */
async function send(
  { tell }: Session,
  { checkout, env }: Project,
  { command, timeoutMs }: TimedCommand,
  event: RunEvent,
): Promise<void> {
  const output = new OutputTail(400);
  const input = `${JSON.stringify({ ...stamped(event), project: checkout })}\n`;
  const end = await runProcess({
    argv: throughShell(command),
    cwd: checkout,
    env,
    input,
    timeoutMs,
    onOutput: (text) => output.write(text),
  });
  if (!succeeded(end))
    tell(`note: the notify command ${describeEnd(end)}. ${oneLine(output.text)}`.trimEnd());
}
