import { previewJob, runJob, type JobPreview, type JobReport } from '@tasuki/job-runner';
import { exitCodes } from '@tasuki/run-contracts';
import type { JobTarget, Project, RunMode } from '@tasuki/run-options';
import { agentLines } from '../render/register-report.ts';
import { oneLine, printable, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';
import { voiceFor } from '../voices/voices.ts';
import { watchRun } from './watch-run.ts';

export async function runOneJob(
  session: Session,
  project: Project,
  mode: RunMode<JobTarget>,
  { dryRun, json }: { dryRun?: boolean; json?: boolean },
): Promise<number> {
  if (dryRun) {
    const preview = await previewJob(project, mode);
    session.print(json ? JSON.stringify({ dryRun, ...preview }) : describePreview(preview));
    return exitCodes.completed;
  }
  const signal = session.interruption();
  const report = await watchRun(session, project, (onEvent) => runJob(project, mode, { signal, onEvent }));
  const { outcome } = report;
  if (outcome && 'hint' in outcome && outcome.hint) session.tell(outcome.hint);
  if (outcome?.resultPath) session.tell(`Result: ${shortPath(outcome.resultPath)}`);
  if (outcome && outcome.status !== 'done') session.tell('To go on, give the same command again.');
  session.print(json ? JSON.stringify(report) : lastLine(report));
  return exitCodeOf(report, mode.target, project);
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
  return isRoutineSkip ? exitCodes.paused : voiceFor(project).exitCodeOfLoneRun(report);
}
