import {
  noUsage,
  type EventListener,
  type RunAgent,
  type RunStatus,
  type TaskOutcome,
  type Usage,
} from '@tasuki/run-contracts';
import { RunSupervisor } from '@tasuki/pipeline-runner/internal';
import type { JobTarget, Project, RunMode } from '@tasuki/run-options';
import { makeIgnoredFolder } from '@tasuki/run-system';
import { taskFor } from './job-task.ts';
import { openRun, type OpenedRun } from './open-run.ts';
import { reasonToSkip } from './precondition.ts';
import { RunRecords, type JobRun } from './run-records.ts';
import { fillAll } from './template.ts';

export interface JobRunOptions {
  signal?: AbortSignal;
  onEvent?: EventListener;
  /** Takes every call in place of the project's agents. */
  runAgent?: RunAgent;
}

export interface JobReport {
  status: RunStatus;
  jobId: string;
  runId: string;
  /** `skipped` by its precondition, which leaves no record. `running` while its attempt can go on. */
  state: JobRun['state'] | 'skipped';
  reason?: string;
  /** Of a command, or of an agent that worked alone, if that is what failed. */
  exitCode?: number;
  /** Absent when nothing ran: the job was skipped, or this run of it was already complete. */
  outcome?: TaskOutcome;
  usage: Usage;
}

export interface JobPreview extends Record<'executors' | 'reporters', { name: string; command?: string }[]> {
  /** Its state is `running` unless it is already complete. */
  run: JobRun;
  /** What a command job would give to the shell. */
  script?: string;
}

const STATUSES: Record<TaskOutcome['status'], RunStatus> = {
  done: 'completed',
  blocked: 'failed',
  halted: 'failed',
  deferred: 'paused',
  interrupted: 'cancelled',
};

/** Runs a job in the user's checkout, unless its key has run before. The caller holds the run lock. */
export async function runJob(
  project: Project,
  mode: RunMode<JobTarget>,
  options: JobRunOptions = {},
): Promise<JobReport> {
  const { signal, onEvent: emit = () => {} } = options;
  const opened = await openRun(project, mode.target);
  const { job, run, values, start } = opened;
  const idle = { status: 'completed', jobId: job.id, runId: run.run_id, usage: noUsage } as const;
  // An attempt that was cut short may have used up what its precondition looks for.
  const reason = start === 'resumed' ? undefined : await reasonToSkip(project, job, values, signal);
  if (signal?.aborted) return { ...idle, status: 'cancelled', state: 'skipped', reason: 'cancelled' };
  if (reason !== undefined) return { ...idle, state: 'skipped', reason };
  if (start === 'complete') return { ...idle, state: run.state };

  const supervisor = new RunSupervisor(project, mode.limits, options.runAgent);
  const task = await taskFor(project, opened, mode.picks);
  supervisor.vet(task);
  const pipeline = await supervisor.openPipeline({ onEvent: emit, inPlace: true });
  const records = new RunRecords(project, job.id);
  makeIgnoredFolder(project.runsDir);
  await records.write(run);

  emit({ type: 'task_started', taskId: task.id, title: task.title, resumed: start === 'resumed' });
  const outcome = await pipeline.run(task, { signal, stopWaiting: supervisor.stopWaiting });
  const ended = afterAttempt(opened, outcome);
  await records.write(ended);
  emit({ type: 'task_ended', outcome });

  const isPaused = outcome.status === 'interrupted' && !signal?.aborted && supervisor.stop;
  const hasOneProgram = task.command
    ? outcome.status === 'blocked' && outcome.stage === 'executor'
    : task.reporters.length === 0;
  const report = {
    ...idle,
    status: isPaused ? isPaused.status : STATUSES[outcome.status],
    state: ended.state,
    reason: 'reason' in outcome ? outcome.reason : supervisor.stop?.message,
    exitCode: hasOneProgram && outcome.status === 'blocked' ? outcome.exitCode : undefined,
    outcome,
    usage: supervisor.usage,
  };
  emit({ type: 'run_ended', runId: run.run_id, status: report.status, reason: report.reason });
  return report;
}

/** Refuses what `runJob` would refuse. Writes nothing, and does not run the precondition. */
export async function previewJob(project: Project, mode: RunMode<JobTarget>): Promise<JobPreview> {
  const opened = await openRun(project, mode.target);
  if (opened.start === 'complete') return { run: opened.run, executors: [], reporters: [] };
  const task = await taskFor(project, opened, mode.picks);
  new RunSupervisor(project, mode.limits).vet(task);
  const [executors = [], reporters = []] = [task.executors, task.reporters].map((agents) =>
    agents.map(({ name, command }) => ({ name, command })),
  );
  return { run: opened.run, executors, reporters, script: task.command?.script };
}

function afterAttempt({ job, run, values }: OpenedRun, outcome: TaskOutcome): JobRun {
  // A pause, a limit or a bad key leaves the attempt open, so that its finished stages do not run again.
  if (outcome.status !== 'done' && outcome.status !== 'blocked') return run;
  const isNoop = outcome.status === 'done' && job.task.mode === 'edit' && outcome.changedFiles.length === 0;
  const state = outcome.status !== 'done' ? 'failed' : isNoop ? 'noop' : 'succeeded';
  const now = new Date().toISOString();
  const end = {
    status: state,
    completed_at: now,
    result_ref: run.result_ref,
    evidence_ref: outcome.refs?.evidence,
    exit_code: outcome.status === 'done' ? 0 : (outcome.exitCode ?? null),
    reason: outcome.status === 'done' ? undefined : outcome.reason,
  } as const;
  const advances = state !== 'failed' && job.checkpoint?.advance_on.includes(state);
  return {
    ...run,
    state,
    updated_at: now,
    checkpoint_after: advances ? fillAll(job.checkpoint?.values, values) : undefined,
    attempts: run.attempts.map((attempt) =>
      attempt.status === 'running' ? { ...attempt, ...end } : attempt,
    ),
  };
}
