import { previewInPlace, runInPlace } from '@tasuki/operations';
import type { TasksReport } from '@tasuki/pipeline-runner';
import { exitCodes } from '@tasuki/run-contracts';
import type { InPlaceTarget } from '@tasuki/run-options';
import { describeBlock, isInAgentsWords } from '../../render/blocks.ts';
import { describePlannedTask } from '../../render/planned-commands.ts';
import { oneLine, shortPath } from '../../render/text.ts';
import { outputStyleOf } from '../../render/output-style.ts';
import type { WorkCommand } from './work-command.ts';

export async function runHere(command: WorkCommand, target: InPlaceTarget): Promise<number> {
  const { kind: _kind, name, ...how } = target;
  const { dryRun, json } = command.flags;
  if (dryRun) {
    const task = await previewInPlace(name, { ...command.options, ...how });
    command.session.print(json ? JSON.stringify({ dryRun, tasks: [task] }) : describePlannedTask(task));
    return exitCodes.completed;
  }
  return command.run(
    (options) => runInPlace(name, { ...options, ...how }),
    (report) => showReport(command, name, report),
  );
}

function showReport(
  { session, project, flags: { json } }: WorkCommand,
  name: string,
  { status, outcomes, problem }: TasksReport,
): number {
  const [outcome] = outcomes;
  const exitCode = outcome?.status === 'blocked' ? outcome.exitCode : undefined;
  const code = outputStyleOf(project).exitCodeOfLoneRun({ status, outcome, exitCode });
  if (problem && !outcome) session.tell(problem.message);
  if (outcome?.status === 'blocked' && isInAgentsWords(outcome)) session.tell(describeBlock(outcome));
  if (outcome && 'hint' in outcome && outcome.hint) session.tell(outcome.hint);
  if (outcome?.resultPath) session.tell(`Result: ${shortPath(outcome.resultPath)}`);
  if (json) session.print(JSON.stringify({ outcomes }));
  else if (code === exitCodes.completed) session.print(`run done: ${oneLine(name)}`);
  else
    session.print(`run ${code === exitCodes[status] ? status : 'failed'}: ${oneLine(name)} (exit ${code})`);
  return code;
}
