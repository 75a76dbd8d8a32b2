import { join } from 'node:path';
import type { BlockReason, Check, CheckEnd, CheckResult, TaskFolders } from '@tasuki/run-contracts';
import { taskKey } from '@tasuki/run-store';
import { OutputLog, waitForSlot } from '@tasuki/run-system';
import { reasonsOf } from './block-reasons.ts';
import { OUTPUT_LENGTH, runCommand, type CommandSite } from './commands.ts';
import { PROJECT, type PipelineContext } from './task-run.ts';

export interface CheckRun {
  result: Omit<CheckResult, 'tree'>;
  /** The end of what it printed. */
  output: string;
  durationMs: number;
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
): BlockReason | undefined {
  const failed = runs.map(({ result, output }) => ({ ...result, output })).filter(({ passed }) => !passed);
  if (failed.length === 0) return undefined;
  return {
    cause: 'checks',
    reason: reasonsOf(settings).failedChecks(failed),
    hint: `Read ${failed.map(({ logPath }) => logPath).join(' and ')}. Resuming runs the checks again.`,
    detail: failed.map(({ command, output }) => `$ ${command}\n${output}`.trim()).join('\n\n'),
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
