import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describeTip, withTrialWorktree } from '@tasuki/repo-integration/internal';
import type { Obstacle } from '@tasuki/run-contracts';
import { TaskFolder } from '@tasuki/run-store/internal';
import { endRecordedProcesses, writeAtomically } from '@tasuki/run-system';
import { makeIgnoredFolder, unlessMissing, waitForLock } from '@tasuki/run-system/internal';
import { furnishingOf, obstacleOfChecks, runChecks, type CheckRun, type CommandSite } from './commands.ts';
import { checkCommit } from './on-workers.ts';
import type { BaseCheck } from './pipeline-types.ts';
import { outcomeOfError } from './stage-outcome.ts';
import { explain } from './task-result.ts';
import { destinationOf, PROJECT, type PipelineContext } from './task-run.ts';

/** No task has this key. */
const BASE_KEY = '_base';
const CANCELLED: BaseCheck = { passed: false, reason: 'cancelled before the checks had ended' };

export async function checkBase(
  pipeline: PipelineContext,
  signal: AbortSignal | undefined,
): Promise<BaseCheck> {
  const { settings, runsDir, destinations } = pipeline;
  const hasNothingToRun = settings.checks.length === 0 && !settings.worktree.setup;
  // The project's checks may need the products' worktrees, which only a task has.
  if (hasNothingToRun || destinations.size !== 1) return { passed: true };
  makeIgnoredFolder(runsDir);
  const folder = new TaskFolder(runsDir, BASE_KEY);
  const lock = await waitForLock(folder.lockPath, { actor: 'base-check' }, signal);
  if (!lock) return CANCELLED;
  try {
    await endRecordedProcesses(folder.recordDir);
    return await checkTip(pipeline, folder, signal);
  } catch (error) {
    if (outcomeOfError(error, signal).status === 'stopped') return CANCELLED;
    throw error;
  } finally {
    lock.release();
  }
}

async function checkTip(
  pipeline: PipelineContext,
  folder: TaskFolder,
  signal: AbortSignal | undefined,
): Promise<BaseCheck> {
  const [{ settings, workers }, { repo }] = [pipeline, destinationOf(pipeline, PROJECT)];
  const { commit, tree } = await describeTip(repo, repo.branch);
  const trial = createHash('sha256')
    .update(JSON.stringify([tree, settings.checks, settings.worktree]))
    .digest('hex');
  const memory = folder.fileOf('latest', 'passed');
  if (unlessMissing(() => readFileSync(memory, 'utf8')) === trial) return { passed: true };
  rmSync(folder.fileOf('latest', '.'), { recursive: true, force: true });

  const logPathOf = (name: string): string => folder.fileOf('latest', `${name}.log`);
  const site: CommandSite = {
    pipeline,
    recordDir: folder.recordDir,
    signal,
    logPathOf,
    sendChecks: workers && ((checks) => checkCommit(pipeline, workers, { commit, checks, signal })),
  };
  const place = {
    path: join(settings.worktree.baseDir, BASE_KEY),
    commit,
    furnishing: furnishingOf(site, PROJECT),
  };
  let runs: CheckRun[] = [];
  const check = async (cwd?: string): Promise<Obstacle | undefined> => {
    runs = await runChecks(site, () => cwd, 'check');
    return obstacleOfChecks(pipeline, runs);
  };
  const obstacle = await (workers ? check() : withTrialWorktree(repo, { ...site, ...place }, check));
  if (obstacle) {
    const logPath =
      runs.find(({ result }) => !result.passed)?.result.logPath ??
      (settings.worktree.setup && logPathOf('setup'));
    return { passed: false, reason: explain(obstacle), logPath };
  }
  await writeAtomically(memory, trial);
  return { passed: true };
}
