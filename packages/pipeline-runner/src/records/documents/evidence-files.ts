import { readFileSync } from 'node:fs';
import {
  blockReasonOf,
  type Checkpoint,
  type CheckResult,
  type StepContext,
  type Task,
} from '@tasuki/run-contracts';
import { unlessMissing } from '@tasuki/run-system';
import { clipEnd } from '../../text/clip.ts';
import { EVIDENCE_FILE, projectState, STATE_FILE } from './pipeline-state.ts';
import { runNameOf, slugOf, type RecordPaths } from './record-paths.ts';

interface Log {
  name: string;
  /** Set if the evidence refers to it. */
  kind?: string;
  text: string;
  truncated: boolean;
}

const MAX_LOG_BYTES = 64 * 1024;
const [MAX_CHANGES, MAX_VALIDATIONS] = [1_000, 50];

/** The files of a run's evidence folder, by path, as they follow from `checkpoint` and the run's logs. */
export function evidenceFiles(
  context: StepContext,
  paths: RecordPaths,
  checkpoint: Checkpoint,
): Record<string, string> {
  const { executor, reporter } = checkpoint.stages;
  const hasEnded = executor.completedAt !== undefined || checkpoint.evidence !== undefined;
  const logs = hasEnded ? logsOf(context, checkpoint) : [];
  const files = {
    ...Object.fromEntries(logs.map(({ name, text }) => [name, text])),
    ...(hasEnded && { [EVIDENCE_FILE]: asJson(evidenceOf(context, paths, checkpoint, logs)) }),
    ...(reporter && { [STATE_FILE]: asJson(projectState(checkpoint, reporter, paths, context.task)) }),
  };
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`${paths.evidence}/${name}`, text]));
}

/** What the executor says it ran, and what the runner did run. */
export function validationsOf(task: Task, { evidence, checks, stages }: Checkpoint): object[] {
  const { status, verdict } = stages.executor;
  const command = task.command && {
    id: 'job-command',
    command: task.command.script,
    passed: status === 'succeeded',
    summary: blockReasonOf(verdict)?.reason ?? 'exit 0',
  };
  const own = (command ? [command] : checks).map(runnerValidation);
  const claimed = (evidence?.validations ?? []).slice(0, Math.max(0, MAX_VALIDATIONS - own.length));
  return [...claimed.map((validation) => ({ source: 'executor', ...validation })), ...own];
}

function runnerValidation(
  check: Pick<CheckResult, 'id' | 'repo' | 'command' | 'passed' | 'summary'>,
): object {
  const { id, repo, command, passed, summary } = check;
  return {
    id: repo ? id.replace(`${repo}:`, '') : id,
    source: 'runner',
    repo,
    command: clipEnd(command, 500),
    status: passed ? 'passed' : 'failed',
    summary: clipEnd(summary.replace(/^exited with code/, 'exit'), 1_000),
  };
}

function evidenceOf(
  context: StepContext,
  paths: RecordPaths,
  checkpoint: Checkpoint,
  logs: readonly Log[],
): object {
  const { evidence, changes = { files: [], summary: '' }, stages, updatedAt } = checkpoint;
  const { status, actor, startedAt, completedAt, attempts, verdict } = stages.executor;
  const problem = blockReasonOf(verdict);
  const exitCode = problem?.exitCode ?? (evidence ? 0 : null);
  const refOf = (name: string): string => paths.cite(`${paths.evidence}/${name}`);
  return {
    schema_version: 1,
    task_id: checkpoint.task.id,
    run_id: runNameOf(checkpoint),
    stage: {
      role: 'executor',
      actor: actor ?? paths.keeping.runner,
      status: status === 'succeeded' || status === 'rate_limited' ? status : 'failed',
      started_at: startedAt ?? updatedAt,
      completed_at: completedAt ?? updatedAt,
      exit_code: exitCode,
      attempts: Math.max(attempts, 1),
    },
    changes: changes.files.slice(0, MAX_CHANGES),
    diff_summary: { files_changed: changes.files.length, summary: clipEnd(changes.summary, 4_000) },
    validations: validationsOf(context.task, checkpoint),
    target_coverage: evidence?.targetCoverage.length ? evidence.targetCoverage : undefined,
    final_message: evidence?.finalMessage ?? '',
    block_reason: problem?.reason,
    command: context.task.command && {
      shell: '/bin/sh -eu',
      value: context.mask(context.task.command.script),
      exit_code: exitCode,
      stdout_ref: refOf('command.stdout.log'),
      stderr_ref: refOf('command.stderr.log'),
    },
    log_refs: logs.flatMap(({ kind, name, text, truncated }) =>
      kind ? { kind, path: refOf(name), bytes: Buffer.byteLength(text), truncated } : [],
    ),
  };
}

function logsOf(context: StepContext, { stages, checks }: Checkpoint): Log[] {
  const own = (name: string, kind?: string): Log[] => excerptOf(context.fileOf(name), name, kind);
  const failedChecks = checks.filter(({ passed }) => !passed);
  const batch = `parent-validation-attempt-${stages.parent_validation.attempts}`;
  const problem = blockReasonOf(stages.integrate.verdict);
  return [
    ...own('executor.log', 'agent-output-excerpt'),
    ...own('command.stdout.log', 'command-stdout'),
    ...own('command.stderr.log', 'command-stderr'),
    ...failedChecks.flatMap(({ id, logPath }) =>
      excerptOf(logPath, `${batch}-${slugOf(id)}.log`, 'parent-validation-output'),
    ),
    ...(blockReasonOf(stages.reporter?.verdict) ? own('reporter.log') : []),
    ...(problem
      ? [{ name: 'integrate.log', text: `${problem.reason}\n${problem.detail ?? ''}`, truncated: false }]
      : []),
  ];
}

/** Keeps the end, which is where programs say how it went. */
function excerptOf(file: string, name: string, kind: string | undefined): Log[] {
  const bytes = unlessMissing(() => readFileSync(file));
  if (!bytes) return [];
  const text = bytes
    .subarray(-MAX_LOG_BYTES)
    .toString()
    .replace(/^\uFFFD+/, '');
  return [{ name, kind, text, truncated: bytes.length > MAX_LOG_BYTES }];
}

function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
