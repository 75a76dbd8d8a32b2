import { appendFileSync, statSync } from 'node:fs';
import type { CheckEnd, TimedCommand } from '@tasuki/run-contracts';
import {
  describeEnd,
  FailingLines,
  OutputLog,
  problemOfRefusals,
  refusalsOf,
  runCommand,
  succeeded,
} from '@tasuki/run-system';
import type { TaskContext } from '../loop/task-context.ts';
import type { PipelineContext } from '../pipeline-context.ts';
import type { Variables } from './environment.ts';
import { untilFirstFailure } from './strict-shell.ts';

/** For whom the project's set-up and checks run: a task, or the base. */
export interface CommandSite {
  pipeline: Pick<
    PipelineContext,
    'settings' | 'runsDir' | 'checkout' | 'commands' | 'variables' | 'mask' | 'emit'
  >;
  taskId?: string;
  env?: Variables;
  /** Where its commands may write, besides the folder that they start in. */
  folders?: readonly string[];
  recordDir: string;
  signal?: AbortSignal;
  logPathOf: (name: string) => string;
}

interface CommandEnd extends Pick<CheckEnd, 'passed' | 'summary' | 'refusal'> {
  logPath: string;
  /** Its failing lines. */
  output: string;
}

/** An agent's tools read no file of more than 10 MB. */
const LOG_BYTES = 9 * 2 ** 20;

export function commandSiteOf(context: TaskContext): CommandSite {
  const { pipeline, task, folder, signal } = context;
  const logPathOf = (name: string): string => context.fileOf(`${name}.log`);
  return {
    pipeline,
    taskId: task.id,
    env: context.variables(),
    folders: [context.top(), ...context.folders().extras.map(({ path }) => path)],
    recordDir: folder.recordDir,
    signal,
    logPathOf,
  };
}

export async function runProjectCommand(
  { pipeline, env: variables, folders = [], recordDir, signal, logPathOf }: CommandSite,
  { command, timeoutMs }: TimedCommand,
  {
    purpose,
    cwd,
    logName,
    subject,
  }: { purpose: 'setup' | 'check'; cwd: string; logName: string; subject: string },
): Promise<CommandEnd> {
  const logPath = logPathOf(logName);
  const env = {
    ...pipeline.checkout.env,
    ...pipeline.variables,
    TASUKI_TASK_ID: undefined,
    ...variables,
    CI: '1',
  };
  const [log, failing] = [new OutputLog(logPath, pipeline.mask, LOG_BYTES), new FailingLines(pipeline.mask)];
  const end = await runCommand(pipeline.commands, {
    purpose,
    argv: untilFirstFailure(command),
    cwd,
    folders: [...new Set([...folders, cwd])],
    env,
    timeoutMs,
    signal,
    recordDir,
    onOutput: (text) => [log, failing].forEach((sink) => sink.write(text)),
  }).finally(() => log.close());
  const output = failing.text;
  if (statSync(logPath).size > LOG_BYTES)
    appendFileSync(logPath, `[the failing lines of the whole output]\n${output}\n`);
  const passed = succeeded(end);
  if (!passed) signal?.throwIfAborted();
  const ending = end.kind === 'timed_out' ? `did not end within ${timeoutMs / 1000} s` : describeEnd(end);
  // It comes with text that is pasted from a page, and the shell's complaint does not show it.
  const summary = !passed && command.includes('\u00a0') ? `${ending}, and has a no-break space` : ending;
  // A sandbox that breaks down says as little of the work as one that refuses.
  const refused =
    end.kind === 'not_started' && end.bySandbox
      ? { reason: `${subject} ${ending}`, hint: 'Run "tasuki doctor", and resume.' }
      : problemOfRefusals(subject, refusalsOf(end));
  return {
    passed,
    summary: refused ? 'was stopped by the sandbox' : summary,
    logPath,
    output,
    refusal: refused && { reason: refused.reason, hint: refused.hint },
  };
}
