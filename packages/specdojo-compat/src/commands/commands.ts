import type { Command } from 'commander';
import {
  addCycle,
  addResume,
  addRun,
  addView,
  processSession,
  reportError,
  writingEvents,
  type Action,
  type Perform,
} from '@tasuki/run-command/internal';

export function registerRunCommand(exec: Command): void {
  register(exec, addRun);
}

export function registerResumeCommand(exec: Command): void {
  register(exec, addResume);
}

export function registerCycleCommand(exec: Command): void {
  register(exec, addCycle);
}

export function registerSlotsCommand(exec: Command): void {
  register(exec, (parent, perform) => addView(parent, 'slots', perform));
}

/** A command only chooses its action. The hook takes the place of `main`, so that `parseAsync` waits for it. */
function register(exec: Command, add: (exec: Command, perform: Perform) => void): void {
  let action: Action;
  add(exec, (chosen) => (action = chosen));
  exec.commands.at(-1)?.hook('postAction', async (command) => {
    const { events, json = false } = command.opts<{ events?: string; json?: boolean }>();
    const ended = new AbortController();
    const session = processSession([], ended.signal);
    try {
      const code = await (events === undefined ? action : writingEvents(events, action))(session);
      if (code !== 0) process.exitCode = code;
    } catch (error) {
      process.exitCode = reportError(error, session, json);
    } finally {
      ended.abort();
    }
  });
}
