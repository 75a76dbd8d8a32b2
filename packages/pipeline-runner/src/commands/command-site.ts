import type { TimedCommand } from '@tasuki/run-contracts';
import { captureCommand, describeEnd, succeeded, throughShell } from '@tasuki/run-system';
import type { TaskContext } from '../loop/task-context.ts';
import type { PipelineContext } from '../pipeline-context.ts';

/** For whom the project's set-up and checks run: a task, or the base. */
export interface CommandSite {
  pipeline: Pick<PipelineContext, 'settings' | 'runsDir' | 'checkout' | 'commands' | 'mask' | 'emit'>;
  taskId?: string;
  env?: Record<string, string>;
  recordDir: string;
  signal?: AbortSignal;
  logPathOf: (name: string) => string;
}

export const OUTPUT_LENGTH = 8_000;

export function commandSiteOf(context: TaskContext): CommandSite {
  const { pipeline, task, folder, signal } = context;
  const logPathOf = (name: string): string => context.fileOf(`${name}.log`);
  return {
    pipeline,
    taskId: task.id,
    env: context.variables(),
    recordDir: folder.recordDir,
    signal,
    logPathOf,
  };
}

export async function runProjectCommand(
  { pipeline, env: variables, recordDir, signal, logPathOf }: CommandSite,
  { command, timeoutMs }: TimedCommand,
  { purpose, cwd, logName }: { purpose: 'setup' | 'check'; cwd: string; logName: string },
): Promise<{ passed: boolean; summary: string; logPath: string; output: string }> {
  const logPath = logPathOf(logName);
  const env = { ...pipeline.checkout.env, TASUKI_TASK_ID: undefined, ...variables };
  const { end, output } = await captureCommand(
    pipeline.commands,
    { purpose, argv: throughShell(command), cwd, env, timeoutMs, signal, recordDir },
    { keep: OUTPUT_LENGTH, logPath, mask: pipeline.mask },
  );
  const passed = succeeded(end);
  if (!passed) signal?.throwIfAborted();
  const ending = end.kind === 'timed_out' ? `did not end within ${timeoutMs / 1000} s` : describeEnd(end);
  // It comes with text that is pasted from a page, and the shell's complaint does not show it.
  const summary = !passed && command.includes('\u00a0') ? `${ending}, and has a no-break space` : ending;
  return { passed, summary, logPath, output };
}
