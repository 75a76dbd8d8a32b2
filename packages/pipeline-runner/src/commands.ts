import type { Check, CheckEnd, TimedCommand } from '@tasuki/run-contracts';
import { describeEnd, OutputLog, OutputTail, runProcess, succeeded, throughShell } from '@tasuki/run-system';
import { sendChecks } from './on-workers.ts';
import type { PipelineContext, TaskRun } from './task-run.ts';

/** For whom the project's set-up and checks run: a task, or the base. */
export interface CommandSite {
  pipeline: Pick<PipelineContext, 'settings' | 'runsDir' | 'checkout' | 'mask' | 'emit'>;
  taskId?: string;
  env?: Record<string, string>;
  recordDir: string;
  signal?: AbortSignal;
  logPathOf: (name: string) => string;
  /** Has a worker run the checks. */
  sendChecks?: (checks: readonly Check[]) => Promise<CheckEnd[]>;
  /** The worktree here gets no copies and no set-up, as only the workers' need them. */
  bare?: boolean;
}

export const OUTPUT_LENGTH = 8_000;

export function commandSiteOf(run: TaskRun): CommandSite {
  const { pipeline, task, folder, options, checkpoint } = run;
  const { workers } = pipeline;
  return {
    pipeline,
    taskId: task.id,
    env: run.env,
    recordDir: folder.recordDir,
    signal: options.signal,
    logPathOf: (name) => run.file(`${name}.log`),
    sendChecks: workers && ((checks) => sendChecks(run, workers, checks)),
    bare: checkpoint.remote?.bare,
  };
}

export async function runCommand(
  { pipeline, env, recordDir, signal, logPathOf }: CommandSite,
  { command, timeoutMs }: TimedCommand,
  cwd: string,
  logName: string,
): Promise<{ passed: boolean; summary: string; logPath: string; output: string }> {
  const logPath = logPathOf(logName);
  const [log, tail] = [new OutputLog(logPath, pipeline.mask), new OutputTail(OUTPUT_LENGTH)];
  const end = await runProcess({
    argv: throughShell(command),
    cwd,
    env: { ...pipeline.checkout.env, TASUKI_TASK_ID: undefined, ...env },
    timeoutMs,
    signal,
    recordDir,
    onOutput: (text) => [log, tail].forEach((sink) => sink.write(text)),
  }).finally(() => log.close());
  const passed = succeeded(end);
  if (!passed) signal?.throwIfAborted();
  const ending = end.kind === 'timed_out' ? `did not end within ${timeoutMs / 1000} s` : describeEnd(end);
  // It comes with text that is pasted from a page, and the shell's complaint does not show it.
  const summary = !passed && command.includes('\u00a0') ? `${ending}, and has a no-break space` : ending;
  return { passed, summary, logPath, output: pipeline.mask(tail.text.trim()) };
}
