import { join } from 'node:path';
import type { BlockReason, Check, CheckEnd, CheckResult, TaskFolders, Wording } from '@tasuki/run-contracts';
import { taskKey } from '@tasuki/run-store';
import { failingLinesOf, OutputLog, waitForSlot } from '@tasuki/run-system';
import { PROJECT } from '../workspaces/names.ts';
import { runProjectCommand, type CommandSite } from './command-site.ts';

export interface CheckRun extends Pick<CheckEnd, 'durationMs' | 'rewrote' | 'refusal'> {
  result: CheckResult;
  /** Its failing lines. */
  output: string;
}

/** Commands that run together, in order. */
export interface Batch {
  checks: readonly Check[];
  /** Starts the names of the logs. */
  name: string;
  /** They are fixes, on trial. */
  mayRewrite?: boolean;
}

/** For all failed checks together. */
const DETAIL_LENGTH = 20_000;

/** Runs every check where the files are, even after a failure, so that one repair can mend them all. */
export async function runChecks(site: CommandSite, folders: TaskFolders, batch: Batch): Promise<CheckRun[]> {
  const runs: CheckRun[] = [];
  for (const check of batch.checks)
    runs.push(announced(site, await runCheck(site, folders, check, batch.name)));
  return runs;
}

/** `undefined` if the check names a repository that has no folder here. */
export function folderOfCheck(
  { project, extras }: TaskFolders,
  { repo = PROJECT }: Check,
): string | undefined {
  return repo === PROJECT ? project : extras.find(({ name }) => name === repo)?.path;
}

export async function runCheck(
  site: CommandSite,
  folders: TaskFolders,
  check: Check,
  batch: string,
): Promise<CheckRun> {
  const [{ id, command, repo }, cwd] = [check, folderOfCheck(folders, check)];
  const [startedAt, logName] = [Date.now(), `${batch}-${taskKey(id)}`];
  const { output, refusal, ...ran } =
    cwd === undefined
      ? {
          passed: false,
          summary: `did not run: the task has no worktree in ${repo}`,
          logPath: site.logPathOf(logName),
          output: '',
          refusal: undefined,
        }
      : await runProjectCommand(site, check, {
          purpose: 'check',
          cwd,
          logName,
          subject: `the command "${id}"`,
        });
  const result = { id, repo, command, ...ran };
  return { result, output, refusal, durationMs: Date.now() - startedAt };
}

/** For checks that `send` has run somewhere else. */
export async function receiveChecks(
  site: CommandSite,
  batch: string,
  send: () => Promise<CheckEnd[]>,
): Promise<CheckRun[]> {
  return (await inCheckSlot(site, send)).map((end) => announced(site, storeLog(site, end, batch)));
}

export function storeLog(site: CommandSite, end: CheckEnd, batch: string): CheckRun {
  const { log, durationMs, rewrote, refusal, ...result } = end;
  const logPath = site.logPathOf(`${batch}-${taskKey(end.id)}`);
  const file = new OutputLog(logPath, site.pipeline.mask);
  file.write(log);
  file.close();
  const output = failingLinesOf(site.pipeline.mask(log));
  return { result: { ...result, logPath }, output, durationMs, rewrote, refusal };
}

/** Nothing if all have passed. A refusal by the sandbox comes first, since it is no verdict on the work. */
export function problemOfChecks(
  wording: Pick<Wording, 'failedChecks'>,
  runs: readonly CheckRun[],
): BlockReason | undefined {
  const failed = runs.map(({ result, output }) => ({ ...result, output })).filter(({ passed }) => !passed);
  if (failed.length === 0) return undefined;
  const logs = failed.map(({ logPath }) => logPath);
  const room = DETAIL_LENGTH / failed.length;
  const refusal = runs.find((run) => run.refusal)?.refusal;
  return {
    cause: refusal ? 'sandbox' : 'checks',
    reason: [wording.failedChecks(failed), ...runs.flatMap(describeRewrite)].join('; '),
    hint: `Read ${logs.join(' and ')}. Resuming runs the checks again.`,
    ...refusal,
    detail: failed
      .map(({ command, output }) => `$ ${command}\n${failingLinesOf(output, room)}`.trim())
      .join('\n\n'),
    logs,
  };
}

/** Keeps to `checkConcurrency`. */
export async function inCheckSlot<T>(
  { pipeline: { settings, runsDir }, taskId, signal }: CommandSite,
  run: () => Promise<T>,
): Promise<T> {
  const { checkConcurrency: limit, checkSlotsDir = join(runsDir, 'locks', 'checks') } = settings;
  const claim = { actor: 'parent-validation', label: taskId };
  const slot = limit ? await waitForSlot(checkSlotsDir, limit, claim, signal) : undefined;
  return run().finally(() => slot?.release());
}

export function announced({ pipeline, taskId }: CommandSite, run: CheckRun): CheckRun {
  const [{ id: check, passed, logPath }, { durationMs }] = [run.result, run];
  pipeline.emit({
    type: 'check_ended',
    taskId,
    check,
    passed,
    ...(run.refusal && { refused: true }),
    durationMs,
    logPath,
  });
  for (const news of describeRewrite(run))
    pipeline.emit({ type: 'notice', message: taskId === undefined ? news : `${taskId}: ${news}` });
  return run;
}

function describeRewrite({ result, rewrote }: CheckRun): string[] {
  if (!rewrote) return [];
  return [
    `the check ${result.id} changed ${rewrote}, and that was undone: a formatter or a generator now belongs under "fix:" in .tasuki/config.yaml`,
  ];
}
