import type { Task } from '@tasuki/run-contracts';
import { recordLaunches } from '@tasuki/run-state-machine';
import { describeEnd, OutputLog, OutputTail, runProcess, succeeded } from '@tasuki/run-system';
import { outcomeOf, type StageOutcome } from './stage-outcome.ts';
import type { TaskRun } from './task-run.ts';

const OUTPUT_LENGTH = 4_000;

/** The executor stage of a task that is a command. The end of its output stands for an agent's answer. */
export async function runTaskCommand(
  run: TaskRun,
  command: NonNullable<Task['command']>,
): Promise<StageOutcome> {
  const { pipeline, options } = run;
  const sinksOf = (stream: string): [OutputLog, OutputTail] => [
    new OutputLog(run.file(`command.${stream}.log`), pipeline.mask),
    new OutputTail(OUTPUT_LENGTH),
  ];
  const sinks = { stdout: sinksOf('stdout'), stderr: sinksOf('stderr') };
  const end = await runProcess({
    argv: ['/bin/sh', '-eu', '-c', command.script],
    cwd: run.folders.project,
    env: { ...pipeline.checkout.env, ...run.env, ...command.env },
    signal: options.signal,
    recordDir: run.folder.recordDir,
    onOutput: (text, stream) => sinks[stream].forEach((sink) => sink.write(text)),
  }).finally(() => Object.values(sinks).forEach(([log]) => log.close()));
  const agent = pipeline.settings.records?.runner ?? 'runner';
  run.update(recordLaunches(run.checkpoint, 'executor', { agent, launches: 1 }));

  const [stdout = '', stderr] = Object.values(sinks).map(([, tail]) => pipeline.mask(tail.text.trim()));
  if (succeeded(end)) {
    run.update({
      evidence: { finalMessage: stdout || 'The command succeeded.', validations: [], targetCoverage: [] },
    });
    return { status: 'succeeded' };
  }
  options.signal?.throwIfAborted();
  return outcomeOf({
    cause: 'agent',
    reason: `the command ${describeEnd(end)}`,
    hint: `Read ${run.file('command.stderr.log')}.`,
    detail: stderr || stdout,
    exitCode: end.kind === 'exited' ? end.code : undefined,
  });
}
