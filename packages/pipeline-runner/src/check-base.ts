import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describeTip, withTrialWorktree, type Repository } from '@tasuki/repo-integration';
import type { BlockReason } from '@tasuki/run-contracts';
import { TaskFolder } from '@tasuki/run-store';
import {
  endRecordedProcesses,
  makeIgnoredFolder,
  unlessMissing,
  waitForLock,
  writeAtomically,
} from '@tasuki/run-system';
import { folderOfCheck, obstacleOfChecks, runChecks, type CheckRun } from './checks.ts';
import { type CommandSite } from './commands.ts';
import { setUpOf } from './set-up.ts';
import { checkCommit } from './on-workers.ts';
import type { BaseCheck } from './pipeline-types.ts';
import { removeIfEmpty } from './remove-if-empty.ts';
import { outcomeOfError } from './stage-outcome.ts';
import { explain } from './task-result.ts';
import { destinationOf, PROJECT, type PipelineContext } from './task-run.ts';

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
  const { settings, runsDir, destinations } = pipeline;
  const hasSetUp = [settings.worktree, ...(settings.products ?? [])].some(({ setup }) => setup);
  if ((settings.checks.length === 0 && !hasSetUp) || destinations.size === 0) return { passed: true };
  makeIgnoredFolder(runsDir);
  const folder = new TaskFolder(runsDir, BASE_KEY);
  const lock = await waitForLock(folder.lockPath, { actor: 'base-check' }, signal);
  if (!lock) return CANCELLED;
  try {
    await endRecordedProcesses(folder.recordDir);
    return await checkTips(pipeline, folder, signal);
  } catch (error) {
    const outcome = outcomeOfError(error, signal);
    if (outcome.status === 'stopped' && !outcome.halt) return CANCELLED;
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
  const products = await Promise.all((settings.products ?? []).map(({ name }) => tipOf(pipeline, name)));
  const project = await tipOf(pipeline, PROJECT);
  const trees = [...products, project].map(({ tree }) => tree);
  const trial = createHash('sha256')
    .update(JSON.stringify([trees, settings.checks, settings.worktree, settings.products]))
    .digest('hex');
  const memory = folder.fileOf('latest', 'passed');
  if (unlessMissing(() => readFileSync(memory, 'utf8')) === trial) return { passed: true };
  rmSync(folder.fileOf('latest', '.'), { recursive: true, force: true });

  let logPath: string | undefined;
  const logPathOf = (name: string): string => (logPath = folder.fileOf('latest', `${name}.log`));
  const { obstacle, runs } = await tryTips(
    pipeline,
    { project, products },
    { recordDir: folder.recordDir, signal, logPathOf },
  );
  if (obstacle) {
    // A full disk fails any program, so it says nothing of the base.
    const shortage = folder.reserve.shortage();
    if (shortage) throw shortage;
    // Set-up stops at its first failure, so that log is the last.
    const failed = runs.find(({ result }) => !result.passed);
    return { passed: false, reason: explain(obstacle), logPath: failed?.result.logPath ?? logPath };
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
  { project, products }: { project: Tip; products: readonly Tip[] },
  supervision: Pick<CommandSite, 'recordDir' | 'signal' | 'logPathOf'>,
): Promise<{ obstacle: BlockReason | undefined; runs: CheckRun[] }> {
  const { settings, workers } = pipeline;
  const { path: top, commit } = project;
  const folders = { project: join(top, settings.folder ?? ''), products };
  const site: CommandSite = {
    ...supervision,
    pipeline,
    env: settings.rules?.environment(folders),
    sendChecks:
      workers && ((checks) => checkCommit(pipeline, workers, { commit, checks, signal: site.signal })),
  };
  let runs: CheckRun[] = [];
  const checkWithin = async ([tip, ...rest]: readonly Tip[]): Promise<BlockReason | undefined> => {
    if (tip) {
      const trial = { ...site, ...tip, furnishing: setUpOf(site, tip.name) };
      return withTrialWorktree(tip.repo, trial, () => checkWithin(rest));
    }
    runs = await runChecks(site, (check) => folderOfCheck(folders, check), 'check');
    return obstacleOfChecks(pipeline, runs);
  };
  const obstacle = await checkWithin(workers ? [] : [...products, project]);
  if (products.length > 0) removeIfEmpty(dirname(top));
  return { obstacle, runs };
}
