import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describeTip, discardWorktree, openTrialWorktree, type Repository } from '@tasuki/repo-integration';
import type { BlockReason, Check, CheckEnd } from '@tasuki/run-contracts';
import { TaskFolder } from '@tasuki/run-store';
import {
  endRecordedProcesses,
  makeRunsDir,
  unlessMissing,
  waitForLock,
  writeAtomically,
} from '@tasuki/run-system';
import type { CommandSite } from '../commands/command-site.ts';
import {
  folderOfCheck,
  problemOfChecks,
  receiveChecks,
  runChecks,
  type CheckRun,
} from '../commands/run-checks.ts';
import { setUpOf } from '../commands/set-up.ts';
import { checkCommitOnWorkers } from '../hosts/workers.ts';
import { INTERRUPTED, verdictOfError } from '../loop/waits.ts';
import { destinationOf, type PipelineContext } from '../pipeline-context.ts';
import type { BaseCheck } from '../pipeline-types.ts';
import { explain } from '../text/explain.ts';
import { PROJECT } from '../workspaces/names.ts';
import { removeIfEmpty } from '../workspaces/remove-if-empty.ts';

/** A repository's target as it is now, and the place for a worktree of it. */
interface Tip {
  name: string;
  repo: Repository;
  path: string;
  commit: string;
  tree: string;
}

/** No task has this key. */
const BASE_KEY = '_base';
const CANCELLED: BaseCheck = { passed: false, reason: 'cancelled before the checks had ended' };

export async function checkBase(
  pipeline: PipelineContext,
  signal: AbortSignal | undefined,
): Promise<BaseCheck> {
  const { settings, runsDir, inPlace } = pipeline;
  const hasSetUp = [settings.worktree, ...(settings.products ?? [])].some(({ setup }) => setup);
  if ((settings.checks.length === 0 && !hasSetUp) || inPlace) return { passed: true };
  makeRunsDir({ checkout: pipeline.checkout.cwd, runsDir });
  const folder = new TaskFolder(runsDir, BASE_KEY);
  const lock = await waitForLock(folder.lockPath, { actor: 'base-check' }, signal);
  if (!lock) return CANCELLED;
  try {
    await endRecordedProcesses(folder.recordDir);
    return await checkTips(pipeline, folder, signal);
  } catch (error) {
    if (verdictOfError(error, signal) === INTERRUPTED) return CANCELLED;
    throw folder.reserve.shortage() ?? error;
  } finally {
    lock.release();
  }
}

async function checkTips(
  pipeline: PipelineContext,
  folder: TaskFolder,
  signal: AbortSignal | undefined,
): Promise<BaseCheck> {
  const { settings } = pipeline;
  const extras = await Promise.all((settings.products ?? []).map(({ name }) => tipOf(pipeline, name)));
  const project = await tipOf(pipeline, PROJECT);
  const trees = [...extras, project].map(({ tree }) => tree);
  const trial = createHash('sha256')
    .update(JSON.stringify([trees, settings.checks, settings.worktree, settings.products]))
    .digest('hex');
  const memory = folder.fileOf('latest', 'passed');
  if (unlessMissing(() => readFileSync(memory, 'utf8')) === trial) return { passed: true };
  rmSync(folder.fileOf('latest', '.'), { recursive: true, force: true });

  let logPath: string | undefined;
  const logPathOf = (name: string): string => (logPath = folder.fileOf('latest', `${name}.log`));
  const { problem, runs } = await tryTips(
    pipeline,
    { project, extras },
    { recordDir: folder.recordDir, signal, logPathOf },
  );
  if (problem) {
    // A full disk fails any program, so it says nothing of the base.
    const shortage = folder.reserve.shortage();
    if (shortage) throw shortage;
    // Set-up stops at its first failure, so that log is the last.
    const failed = runs.find(({ result }) => !result.passed);
    return { passed: false, reason: explain(problem), logPath: failed?.result.logPath ?? logPath };
  }
  await writeAtomically(memory, trial);
  return { passed: true };
}

/** The worktrees lie as a task's would, since a check in one repository may read the others. */
async function tipOf(pipeline: PipelineContext, name: string): Promise<Tip> {
  const { repo } = destinationOf(pipeline, name);
  const path = join(pipeline.settings.worktree.baseDir, BASE_KEY, pipeline.destinations.size > 1 ? name : '');
  return { name, repo, path, ...(await describeTip(repo, repo.branch)) };
}

async function tryTips(
  pipeline: PipelineContext,
  { project, extras }: { project: Tip; extras: readonly Tip[] },
  supervision: Pick<CommandSite, 'recordDir' | 'signal' | 'logPathOf'>,
): Promise<{ problem: BlockReason | undefined; runs: CheckRun[] }> {
  const { settings, extensions, wording, workers, commands } = pipeline;
  const { path: top, commit } = project;
  const folders = { project: join(top, settings.folder ?? ''), extras };
  const site: CommandSite = { ...supervision, pipeline, env: extensions.layout?.environment(folders) };
  const judged = (runs: CheckRun[]): Awaited<ReturnType<typeof tryTips>> => ({
    problem: problemOfChecks(wording, runs),
    runs,
  });
  if (workers) {
    const send = (checks: readonly Check[]): Promise<CheckEnd[]> =>
      checkCommitOnWorkers(pipeline, workers, { commit, checks, signal: site.signal });
    return judged(await receiveChecks(site, 'check', send));
  }

  const tips = [...extras, project];
  try {
    for (const tip of tips) {
      const problem = await openTrialWorktree(
        tip.repo,
        { path: tip.path, commit: tip.commit, setUp: setUpOf(site, tip.name) },
        { ...supervision, commands },
      );
      if (problem) return { problem, runs: [] };
    }
    return judged(await runChecks(site, (check) => folderOfCheck(folders, check), 'check'));
  } finally {
    for (const { repo, path } of tips) await discardWorktree(repo, path);
    if (extras.length > 0) removeIfEmpty(dirname(top));
  }
}
