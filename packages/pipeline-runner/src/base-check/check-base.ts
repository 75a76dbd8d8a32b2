import { rmSync } from 'node:fs';
import { listPaths, listIgnored } from '@tasuki/repo-integration';
import type { BlockReason } from '@tasuki/run-contracts';
import { TaskFolder } from '@tasuki/run-store';
import { endRecordedProcesses, makeRunsDir, waitForLock } from '@tasuki/run-system';
import { findPass, verdictKeyOf } from '../commands/known-passes.ts';
import { problemOfChecks, type Batch } from '../commands/run-checks.ts';
import { takeSlot } from '../commands/slot.ts';
import { INTERRUPTED, verdictOfError } from '../loop/waits.ts';
import { destinationOf, type PipelineContext } from '../pipeline-context.ts';
import type { BaseCheck } from '../pipeline-types.ts';
import { FIX_WORDING } from '../prompts/wording.ts';
import { explain } from '../text/explain.ts';
import { PROJECT } from '../workspaces/names.ts';
import { describeBase, tryBase } from './try-base.ts';

/** No task has this key. */
const BASE_KEY = '_base';
const CANCELLED: BaseCheck = { passed: false, reason: 'cancelled before the checks had ended' };

export async function checkBase(
  pipeline: PipelineContext,
  signal: AbortSignal | undefined,
): Promise<BaseCheck> {
  const { runsDir, inPlace } = pipeline;
  if (inPlace || batchesOf(pipeline).length === 0) return { passed: true };
  makeRunsDir({ checkout: pipeline.checkout.cwd, runsDir });
  const folder = new TaskFolder(runsDir, BASE_KEY);
  const lock = await waitForLock(folder.lockPath, { actor: 'base-check' }, signal);
  if (!lock) return CANCELLED;
  try {
    await endRecordedProcesses(folder.recordDir);
    const problem = await checkTips(pipeline, folder, signal);
    if (!problem) return { passed: true };
    // A full disk fails any program, so it says nothing of the base.
    const shortage = folder.reserve.shortage();
    if (shortage) throw shortage;
    const hint = problem.cause === 'sandbox' ? problem.hint : await whatTheFolderLacks(pipeline, problem);
    return { passed: false, reason: explain(problem), logPath: problem.logs?.[0], hint };
  } catch (error) {
    if (verdictOfError(error, signal) === INTERRUPTED) return CANCELLED;
    throw folder.reserve.shortage() ?? error;
  } finally {
    lock.release();
  }
}

/** A fix that cannot run would fail every task, so the fixes are tried too. */
function batchesOf({ settings: { checks, fix = [], worktree, products = [] } }: PipelineContext): Batch[] {
  const hasSetUp = [worktree, ...products].some(({ setup }) => setup);
  return [
    ...(checks.length > 0 || hasSetUp ? [{ checks, name: 'check' }] : []),
    ...(fix.length > 0 ? [{ checks: fix, name: 'fix', mayRewrite: true }] : []),
  ];
}

async function checkTips(
  pipeline: PipelineContext,
  folder: TaskFolder,
  signal: AbortSignal | undefined,
): Promise<BlockReason | undefined> {
  const { destinations, runsDir, wording, emit } = pipeline;
  const base = await describeBase(
    Array.from(destinations, ([name, { repo }]) => ({ name, repo, revision: repo.branch })),
  );
  const due = batchesOf(pipeline).filter(
    ({ checks }) => !findPass(pipeline, verdictKeyOf(pipeline, base.trees, checks)),
  );
  if (due.length === 0) return undefined;
  const { branch } = destinationOf(pipeline, PROJECT).repo;
  emit({ type: 'notice', message: `running the base check on ${branch}, before any task starts` });
  rmSync(folder.fileOf('latest', '.'), { recursive: true, force: true });

  const slot = await takeSlot(runsDir, BASE_KEY);
  try {
    const site = {
      pipeline,
      owner: BASE_KEY,
      env: { TASUKI_SLOT: String(slot.number) },
      recordDir: folder.recordDir,
      signal,
      logPathOf: (name: string) => folder.fileOf('latest', `${name}.log`),
    };
    for (const batch of due) {
      const runs = await tryBase(pipeline, site, base, batch);
      const problem = problemOfChecks(batch.mayRewrite ? FIX_WORDING : wording, runs);
      if (problem) return problem;
    }
    return undefined;
  } finally {
    slot.release();
  }
}

/** Nothing is run in the user's checkout, so this can only say how the folder differs from it. */
async function whatTheFolderLacks(
  { checkout, variables }: PipelineContext,
  { detail = '' }: BlockReason,
): Promise<string> {
  const isNamed = (path: string): number => Number(detail.includes(path.replace(/\/$/, '')));
  const ignored = (await listIgnored(checkout))
    .filter((path) => !/^\.tasuki\/|cache|\.DS_Store/.test(path))
    .toSorted((a, b) => isNamed(b) - isNamed(a));
  const removed = Object.keys(variables).filter((name) => !/^(npm_|(OLD)?PWD$|INIT_CWD$|_$)/.test(name));
  return [
    `Checks run on the last commit, in a folder of their own${ignored.length > 0 ? `, without your ${listPaths(ignored)}` : ''}.`,
    ...(removed.length > 0 ? [`What leads to your checkout is taken out of ${removed.join(', ')}.`] : []),
    'If they pass in your checkout, have worktree.copy copy what they lack, or worktree.setup make it; worktree.dir moves the folder.',
  ].join(' ');
}
