import type { JobPreview, JobReport } from '@tasuki/job-runner';
import { previewJob, runJob } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import type { JobTarget, Project } from '@tasuki/run-options';
import { describeBlock, isInAgentsWords } from '../../render/blocks.ts';
import { agentLines } from '../../render/register-report.ts';
import { oneLine, printable, shortPath } from '../../render/text.ts';
import { outputStyleOf } from '../../render/output-style.ts';
import type { WorkCommand } from './work-command.ts';

export async function runOneJob(command: WorkCommand, target: JobTarget): Promise<number> {
  const { kind: _kind, id, ...how } = target;
  const { dryRun, json } = command.flags;
  if (dryRun) {
    const preview = await previewJob(id, { ...command.options, ...how });
    command.session.print(json ? JSON.stringify({ dryRun, ...preview }) : describePreview(preview));
    return exitCodes.completed;
  }
  return command.run(
    (options) => runJob(id, { ...options, ...how }),
    (report) => showReport(command, target, report),
  );
}

function showReport(
  { session, project, flags: { json } }: WorkCommand,
  target: JobTarget,
  report: JobReport,
): number {
  const { outcome } = report;
  if (outcome?.status === 'blocked' && isInAgentsWords(outcome)) session.tell(describeBlock(outcome));
  if (outcome && 'hint' in outcome && outcome.hint) session.tell(outcome.hint);
  if (outcome?.resultPath) session.tell(`Result: ${shortPath(outcome.resultPath)}`);
  if (outcome && outcome.status !== 'done') session.tell('To go on, give the same command again.');
  session.print(json ? JSON.stringify(report) : lastLine(report));
  return exitCodeOf(report, target, project);
}

function describePreview({ run, executors, reporters, script }: JobPreview): string {
  if (run.state !== 'running') return alreadyComplete(run.run_id, run.state);
  return [
    `${run.job_id}: would run ${run.run_id}, attempt ${run.attempts.length}`,
    `  key: ${oneLine(run.idempotency_key)}`,
    `  inputs: ${oneLine(JSON.stringify(run.inputs))}`,
    ...(script === undefined ? [] : [`  command: ${printable(script)}`]),
    ...agentLines({ executors, reporters }),
  ].join('\n');
}

function lastLine({ jobId, runId, state, reason, outcome }: JobReport): string {
  if (state === 'skipped') return `Job skipped: ${jobId} (${reason})`;
  if (!outcome) return alreadyComplete(runId, state);
  if (state === 'running') return `Job Run stopped: ${runId}${reason ? ` (${reason})` : ''}`;
  return `Job Run ${state === 'failed' ? 'failed' : 'complete'}: ${runId}`;
}

function alreadyComplete(runId: string, state: string): string {
  return `Job Run already complete: ${runId} (${state})`;
}

function exitCodeOf(report: JobReport, { trigger }: JobTarget, project: Project): number {
  // A routine tells a skip from a run by this code.
  const isRoutineSkip = report.state === 'skipped' && report.status === 'completed' && trigger === 'routine';
  return isRoutineSkip ? exitCodes.paused : outputStyleOf(project).exitCodeOfLoneRun(report);
}
