import { join } from 'node:path';
import type { BlockReason, Check, CheckEnd, CheckResult, TaskFolders, Wording } from '@tasuki/run-contracts';
import { taskKey } from '@tasuki/run-store';
import { failingLinesOf, OutputLog, waitForSlot } from '@tasuki/run-system';
import { PROJECT } from '../workspaces/names.ts';
import { runProjectCommand, type CommandSite } from './command-site.ts';

export interface CheckRun {
  result: CheckResult;
  /** Its failing lines. */
  output: string;
  durationMs: number;
}

/** For all failed checks together. */
const DETAIL_LENGTH = 20_000;

/** `undefined` if the check names a repository that has no folder here. */
export function folderOfCheck(
  { project, extras }: TaskFolders,
  { repo = PROJECT }: Check,
): string | undefined {
  return repo === PROJECT ? project : extras.find(({ name }) => name === repo)?.path;
}

/** Runs every check in order, even after a failure, so that one repair can mend them all. */
export function runChecks(
  site: CommandSite,
  folderOf: (check: Check) => string | undefined,
  batch: string,
): Promise<CheckRun[]> {
  return inCheckSlot(site, async (checks) => {
    const runs: CheckRun[] = [];
    for (const check of checks) runs.push(await runCheck(site, check, folderOf(check), batch));
    return runs;
  });
}

/** The same for checks that `send` has run somewhere else. */
export function receiveChecks(
  site: CommandSite,
  batch: string,
  send: (checks: readonly Check[]) => Promise<CheckEnd[]>,
): Promise<CheckRun[]> {
  return inCheckSlot(site, async (checks) =>
    (await send(checks)).map((end) => receiveCheck(site, end, batch)),
  );
}

export function problemOfChecks(wording: Wording, runs: readonly CheckRun[]): BlockReason | undefined {
  const failed = runs.map(({ result, output }) => ({ ...result, output })).filter(({ passed }) => !passed);
  if (failed.length === 0) return undefined;
  return {
    cause: 'checks',
    reason: wording.failedChecks(failed),
    hint: `Read ${failed.map(({ logPath }) => logPath).join(' and ')}. Resuming runs the checks again.`,
    detail: failed
      .map(({ command, output }) =>
        `$ ${command}\n${failingLinesOf(output, DETAIL_LENGTH / failed.length)}`.trim(),
      )
      .join('\n\n'),
    logs: failed.map(({ logPath }) => logPath),
  };
}

async function inCheckSlot(
  { pipeline: { settings, runsDir }, taskId, signal }: CommandSite,
  run: (checks: readonly Check[]) => Promise<CheckRun[]>,
): Promise<CheckRun[]> {
  const { checks, checkConcurrency: limit, checkSlotsDir = join(runsDir, 'locks', 'checks') } = settings;
  const claim = { actor: 'parent-validation', label: taskId };
  const slot = limit ? await waitForSlot(checkSlotsDir, limit, claim, signal) : undefined;
  return run(checks).finally(() => slot?.release());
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
      : await runProjectCommand(site, check, { purpose: 'check', cwd, logName });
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
    output: failingLinesOf(site.pipeline.mask(log)),
    durationMs,
  });
}

function announced({ pipeline, taskId }: CommandSite, run: CheckRun): CheckRun {
  const [{ id: check, passed, logPath }, { durationMs }] = [run.result, run];
  pipeline.emit({ type: 'check_ended', taskId, check, passed, durationMs, logPath });
  return run;
}
