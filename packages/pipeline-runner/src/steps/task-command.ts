import { blockIf, PASS, type StepContext, type Task } from '@tasuki/run-contracts';
import type { Fact } from '@tasuki/run-state-machine';
import { captureCommand, describeEnd, OutputLog, succeeded } from '@tasuki/run-system';
import { INTERRUPTED } from '../loop/waits.ts';
import type { StepResult } from './step.ts';

const OUTPUT_LENGTH = 4_000;

/** The executor stage of a task that is a command. The end of its output stands for an agent's answer. */
export async function runTaskCommand(
  context: StepContext,
  command: NonNullable<Task['command']>,
): Promise<StepResult> {
  const { commands, settings, mask, signal } = context;
  const logOf = (stream: string): OutputLog => new OutputLog(context.fileOf(`command.${stream}.log`), mask);
  const logs = { stdout: logOf('stdout'), stderr: logOf('stderr') };
  const { end, stdout, stderr } = await captureCommand(
    commands,
    {
      purpose: 'job',
      argv: ['/bin/sh', '-eu', '-c', command.script],
      cwd: context.folders().project,
      env: { ...context.env(), ...command.env },
      onOutput: (text, stream) => logs[stream].write(text),
    },
    { keep: OUTPUT_LENGTH, mask },
  ).finally(() => Object.values(logs).forEach((log) => log.close()));

  const agent = settings.records?.runner ?? 'runner';
  const facts: Fact[] = [{ type: 'launched', stage: 'executor', agent, launches: 1, isFinal: true }];
  if (succeeded(end)) {
    const evidence = {
      finalMessage: stdout.trim() || 'The command succeeded.',
      validations: [],
      targetCoverage: [],
    };
    return { facts: [...facts, { type: 'answered', evidence }], verdict: PASS };
  }
  if (signal?.aborted) return { facts, verdict: INTERRUPTED };
  const problem = {
    cause: 'agent',
    reason: `the command ${describeEnd(end)}`,
    hint: `Read ${context.fileOf('command.stderr.log')}.`,
    detail: stderr.trim() || stdout.trim(),
    exitCode: end.kind === 'exited' ? end.code : undefined,
  };
  return { facts, verdict: blockIf(problem) };
}
