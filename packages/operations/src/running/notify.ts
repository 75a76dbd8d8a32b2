import type { EventListener, RunEvent } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { stamped } from '@tasuki/run-store';
import {
  captureCommand,
  describeEnd,
  localCommands,
  singleLine,
  succeeded,
  throughShell,
} from '@tasuki/run-system';
import type { WatchOptions } from './options.ts';

const QUOTED_CHARACTERS = 400;

/**
 * Passes the events of `run` to `onEvent`, and those that need a person to the project's `notify`
 * command. `project` may be a function, for a run that learns its project only as it starts.
 */
export async function notifying<T>(
  project: Project | (() => Project | undefined),
  options: WatchOptions,
  run: (onEvent: EventListener) => Promise<T>,
): Promise<T> {
  let sending = Promise.resolve();
  let hasBegun = false;
  try {
    return await run((event) => {
      options.onEvent?.(event);
      hasBegun ||= event.type === 'run_started' || event.type === 'task_started';
      if (!needsAPerson(event, hasBegun)) return;
      const known = typeof project === 'function' ? project() : project;
      if (known) sending = sending.then(() => send(known, event, options));
    });
  } finally {
    await sending;
  }
}

/** A run that found nothing to do is no news: a timer may start one every minute. */
function needsAPerson(event: RunEvent, hasBegun: boolean): boolean {
  if (event.type === 'task_ended') return event.outcome.status === 'blocked';
  if (event.type === 'run_ended') return hasBegun || (event.status !== 'completed' && !event.isIdle);
  return event.type === 'question_asked';
}

/** A notice that cannot be sent is said, and changes nothing about the run. */
async function send(
  { notify, checkout, env }: Project,
  event: RunEvent,
  { commands = localCommands, onEvent }: WatchOptions,
): Promise<void> {
  if (!notify) return;
  const { command, timeoutMs } = notify;
  const input = `${JSON.stringify({ ...stamped(event), project: checkout })}\n`;
  const { end, output } = await captureCommand(
    commands,
    { purpose: 'notify', argv: throughShell(command), cwd: checkout, env, input, timeoutMs },
    { keep: QUOTED_CHARACTERS },
  );
  if (succeeded(end)) return;
  const message = `the notify command ${describeEnd(end)}. ${singleLine(output)}`.trimEnd();
  onEvent?.({ type: 'notice', message });
}
