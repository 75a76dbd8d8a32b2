import { basename } from 'node:path';
import { clipEnd, folderOfCheck, PROJECT } from '@tasuki/pipeline-runner/internal';
import { withoutRepositoryVariables } from '@tasuki/repo-integration';
import { messageOf, type Check, type Evidence } from '@tasuki/run-contracts';
import { captureCommand, localCommands, secretMask } from '@tasuki/run-system';
import pLimit, { type LimitFunction } from 'p-limit';
import type { ExecDefaultsConfig } from '../types/agents.ts';
import { checksOf } from './checks.ts';

type ParentValidationId =
  'validate-schema' | 'typecheck' | 'test-unit' | 'test-integration' | 'lint-ts' | 'lint-fm' | 'lint-md';

type Roots = { project: string; repos?: Readonly<Record<string, string>> };

type Definition = {
  id: ParentValidationId;
  command: string;
  args: readonly string[];
  displayCommand: string;
  timeoutMs: number;
};

type ProcessResult = {
  exitCode: number | null;
  stdout: string;
  stderr: string;
  error?: string;
  timedOut?: boolean;
  stdoutTruncated?: boolean;
  stderrTruncated?: boolean;
};

type EvidenceValidation = {
  id?: string;
  source?: 'executor' | 'runner';
  repo?: string;
  command: string;
  status: Evidence['validations'][number]['status'];
  summary: string;
  reason?: string;
};

type Batch = {
  validations: EvidenceValidation[];
  failureOutputs: (ProcessResult & { id: ParentValidationId; repo?: string; label: string })[];
};

type Invoker = (definition: Definition, cwd: string) => Promise<ProcessResult>;
export type ParentValidationRunOptions = { label?: string; invoke?: Invoker };

const CAPTURED_LENGTH = 64 * 1024;
const LONGEST_SUMMARY = 1_000;

/** The product queues on slots that all processes share. A caller of this has no project to keep them in. */
const queues = new WeakMap<ExecDefaultsConfig, LimitFunction>();

export async function runConfiguredParentValidations(
  execDefaults: ExecDefaultsConfig,
  cwd: string | Roots,
  options: ParentValidationRunOptions = {},
): Promise<EvidenceValidation[]> {
  return (await runConfiguredParentValidationBatch(execDefaults, cwd, options)).validations;
}

export async function runConfiguredParentValidationBatch(
  execDefaults: ExecDefaultsConfig,
  cwd: string | Roots,
  options: ParentValidationRunOptions = {},
): Promise<Batch> {
  const checks = checksOf(execDefaults);
  const batch: Batch = { validations: [], failureOutputs: [] };
  if (checks.length === 0) return batch;
  const roots = typeof cwd === 'string' ? { project: cwd } : cwd;
  const { label = basename(roots.project), invoke = spawnValidation } = options;
  const queue = queues.get(execDefaults) ?? pLimit(execDefaults.pipeline?.parent_validation_concurrency ?? 1);
  queues.set(execDefaults, queue);

  await queue(async () => {
    process.stdout.write(
      `  Running parent validations (${label}): ${checks.map(({ id }) => id).join(', ')}\n`,
    );
    for (const check of checks) {
      const status = await validate(check, roots, invoke, batch);
      process.stdout.write(`  Parent validation ${check.id}: ${status}\n`);
    }
  });
  return batch;
}

async function validate(check: Check, roots: Roots, invoke: Invoker, batch: Batch): Promise<string> {
  const { repo = PROJECT } = check;
  const definition = definitionOf(check);
  const extras = Object.entries(roots.repos ?? {}).map(([name, path]) => ({ name, path }));
  const folder = folderOfCheck({ project: roots.project, extras }, check);
  const result =
    folder === undefined
      ? notRun(`the task has no worktree in ${repo}`)
      : await invoke(definition, folder).catch((error: unknown) => notRun(messageOf(error)));
  const status = result.exitCode === 0 && !result.timedOut && !result.error ? 'passed' : 'failed';
  const hasProducts = repo !== PROJECT || extras.length > 0;
  const name = { id: definition.id, ...(hasProducts && { repo }) };
  const summary = summaryOf(result);
  batch.validations.push({ ...name, source: 'runner', command: check.command, status, summary });
  if (status === 'failed') batch.failureOutputs.push({ ...result, ...name, label: check.id });
  return status;
}

function definitionOf({ id: label, command: displayCommand, timeoutMs }: Check): Definition {
  const [command = '', ...args] = displayCommand.split(' ');
  return { id: label.split(':').at(-1) as ParentValidationId, command, args, displayCommand, timeoutMs };
}

async function spawnValidation(
  { command, args, timeoutMs }: Definition,
  cwd: string,
): Promise<ProcessResult> {
  const { end, stdout, stderr } = await captureCommand(
    localCommands,
    {
      purpose: 'check',
      argv: [command, ...args],
      cwd,
      env: withoutRepositoryVariables(process.env),
      timeoutMs,
    },
    // One more than is kept, to tell which of the two was cut.
    { keep: CAPTURED_LENGTH + 1, mask: (text) => text },
  );
  if (end.kind === 'not_started') return notRun(end.message);
  return {
    exitCode: end.kind === 'exited' ? end.code : null,
    stdout: stdout.slice(-CAPTURED_LENGTH),
    stderr: stderr.slice(-CAPTURED_LENGTH),
    timedOut: end.kind === 'timed_out',
    stdoutTruncated: stdout.length > CAPTURED_LENGTH,
    stderrTruncated: stderr.length > CAPTURED_LENGTH,
  };
}

function notRun(error: string): ProcessResult {
  return { exitCode: null, stdout: '', stderr: '', error };
}

function summaryOf({ exitCode, stdout, stderr, error, timedOut }: ProcessResult): string {
  const end = timedOut ? 'timed out' : error ? `spawn failed: ${error}` : `exit ${exitCode}`;
  const output = [stdout.trim(), stderr.trim()].filter(Boolean).join('\n');
  return clipEnd(secretMask(process.env)(output ? `${end}: ${output}` : end), LONGEST_SUMMARY);
}
