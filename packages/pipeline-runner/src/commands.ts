import { join } from 'node:path';
import type { Furnishing } from '@tasuki/repo-integration/internal';
import type { Check, Obstacle, TaskFolders, TimedCommand } from '@tasuki/run-contracts';
import type { CheckEnd, CheckResult } from '@tasuki/run-contracts/internal';
import { taskKey } from '@tasuki/run-store/internal';
import { describeEnd, runProcess, succeeded, throughShell } from '@tasuki/run-system';
import { OutputLog, OutputTail, waitForSlot } from '@tasuki/run-system/internal';
import { reasonsOf } from './block-reasons.ts';
import { sendChecks } from './on-workers.ts';
import { PROJECT, type PipelineContext, type TaskRun } from './task-run.ts';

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

export interface CheckRun {
  result: Omit<CheckResult, 'tree'>;
  /** The end of what it printed. */
  output: string;
  durationMs: number;
}

const OUTPUT_LENGTH = 8_000;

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

export function furnishingOf(site: CommandSite, repository: string): Furnishing {
  if (site.bare) return { copy: [] };
  const { worktree, products } = site.pipeline.settings;
  const product = products?.find(({ name }) => name === repository);
  const { copy, setup } = product ? { copy: [], setup: product.setup } : worktree;
  const logName = repository === PROJECT ? 'setup' : `setup-${repository}`;
  return { copy, setUp: setup && ((cwd) => runSetUp(site, setup, cwd, logName)) };
}

/** `undefined` if the check names a repository that has no folder here. */
export function folderOfCheck(
  { project, products }: TaskFolders,
  { repo = PROJECT }: Check,
): string | undefined {
  return repo === PROJECT ? project : products.find(({ name }) => name === repo)?.path;
}

/** Runs every check in order, even after a failure, so that one repair can mend them all. */
export async function runChecks(
  site: CommandSite,
  folderOf: (check: Check) => string | undefined,
  batch: string,
): Promise<CheckRun[]> {
  const { settings, runsDir } = site.pipeline;
  const claim = { actor: 'parent-validation', label: site.taskId };
  const limit = settings.checkConcurrency;
  const slot = limit
    ? await waitForSlot(settings.checkSlotsDir ?? join(runsDir, 'locks', 'checks'), limit, claim, site.signal)
    : undefined;
  try {
    if (site.sendChecks)
      return (await site.sendChecks(settings.checks)).map((end) => receiveCheck(site, end, batch));
    const runs: CheckRun[] = [];
    for (const check of settings.checks) runs.push(await runCheck(site, check, folderOf(check), batch));
    return runs;
  } finally {
    slot?.release();
  }
}

export function obstacleOfChecks(
  { settings }: PipelineContext,
  runs: readonly CheckRun[],
): Obstacle | undefined {
  const failed = runs.map(({ result, output }) => ({ ...result, output })).filter(({ passed }) => !passed);
  if (failed.length === 0) return undefined;
  return {
    cause: 'checks',
    reason: reasonsOf(settings).failedChecks(failed),
    hint: `Read ${failed.map(({ logPath }) => logPath).join(' and ')}. Resuming runs the checks again.`,
    detail: failed.map(({ command, output }) => `$ ${command}\n${output}`.trim()).join('\n\n'),
  };
}

/** A set-up that fails on the work may well be the work's fault, and is then mended as a check is. */
export function setUpAsCheck({ pipeline }: CommandSite, { reason, detail = '' }: Obstacle): CheckEnd {
  const command = pipeline.settings.worktree.setup?.command ?? 'git submodule update';
  return { id: 'set-up', command, passed: false, summary: `failed: ${reason}`, durationMs: 0, log: detail };
}

async function runSetUp(
  site: CommandSite,
  setup: TimedCommand,
  cwd: string,
  logName: string,
): Promise<Obstacle | undefined> {
  const { passed, summary, output, logPath } = await runCommand(site, setup, cwd, logName);
  if (passed) return undefined;
  return {
    cause: 'setup',
    reason: `the set-up command ${summary}`,
    hint: `Read ${logPath}, mend the cause and resume.`,
    detail: output,
  };
}

async function runCheck(
  site: CommandSite,
  check: Check,
  cwd: string | undefined,
  batch: string,
): Promise<CheckRun> {
  const [startedAt, logName] = [Date.now(), `${batch}-${taskKey(check.id)}`];
  const { output, ...ran } =
    cwd === undefined
      ? {
          passed: false,
          summary: `did not run: the task has no worktree in ${check.repo}`,
          logPath: site.logPathOf(logName),
          output: '',
        }
      : await runCommand(site, check, cwd, logName);
  const result = { id: check.id, repo: check.repo, command: check.command, ...ran };
  return announced(site, { result, output, durationMs: Date.now() - startedAt });
}

function receiveCheck(site: CommandSite, { log, durationMs, ...end }: CheckEnd, batch: string): CheckRun {
  const logPath = site.logPathOf(`${batch}-${taskKey(end.id)}`);
  const file = new OutputLog(logPath, site.pipeline.mask);
  file.write(log);
  file.close();
  return announced(site, {
    result: { ...end, logPath },
    output: log.slice(-OUTPUT_LENGTH).trim(),
    durationMs,
  });
}

function announced({ pipeline, taskId }: CommandSite, run: CheckRun): CheckRun {
  const [{ id: check, passed, logPath }, { durationMs }] = [run.result, run];
  pipeline.emit({ type: 'check_ended', taskId, check, passed, durationMs, logPath });
  return run;
}

async function runCommand(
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
  const summary = end.kind === 'timed_out' ? `did not end within ${timeoutMs / 1000} s` : describeEnd(end);
  return { passed, summary, logPath, output: pipeline.mask(tail.text.trim()) };
}
