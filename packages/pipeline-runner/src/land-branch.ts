import { join } from 'node:path';
import {
  draftMerge,
  findCommit,
  findUnmergedMarks,
  withTrialWorktree,
  type Publish,
  type TaskMark,
} from '@tasuki/repo-integration';
import { TasukiError, type EventListener, type BlockReason } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { describeOwner, endRecordedProcesses, makeIgnoredFolder, tryLock } from '@tasuki/run-system';
import { obstacleOfChecks, runChecks } from './checks.ts';
import { type CommandSite } from './commands.ts';
import { setUpOf } from './set-up.ts';
import { findLandedTasks, subjectOf } from './landed-tasks.ts';
import { folderOf, placeOf } from './load-checkpoint.ts';
import { openContext } from './open-pipeline.ts';
import { explain } from './task-result.ts';
import { destinationOf, PROJECT, type PipelineContext } from './task-run.ts';

export interface BranchLanding {
  branch: string;
  target: string;
  /** The merge commit. */
  commit: string;
  /** False when the project has no checks. */
  checked: boolean;
}

/** Work that waits for review. */
type ReviewSite = CommandSite & { pipeline: PipelineContext };

interface Review {
  mark: TaskMark;
  title?: string;
  branch: string;
  /** The branch's tip, with whatever a reviewer has added. */
  commit: string;
  target: string;
  logPathOf: (name: string) => string;
}

const MAX_TRIES = 10;
/** No task has this key, and only the holder of the merge queue uses the worktree. */
const TRIAL_KEY = '_land';

/**
 * Merges a task's branch that waits for review, in the merge queue, once the checks have passed on
 * the merged tree. No agent runs, and the branch is left as it is: a runner may be about to start a
 * dependant from it. Rejects with a `TasukiError` if it cannot land, or with the signal's reason.
 */
export async function landBranch(
  { checkout, runsDir, env, pipeline: settings }: Project,
  taskId: string,
  { signal, onEvent }: { signal?: AbortSignal; onEvent?: EventListener } = {},
): Promise<BranchLanding> {
  const runAgent = (): never => {
    throw new Error('An agent must not change work that has been reviewed');
  };
  const pipeline = await openContext({ checkout, runsDir, env, settings, onEvent, runAgent });
  const { lockPath, recordDir } = folderOf(pipeline, taskId);
  makeIgnoredFolder(runsDir);
  const { lock, owner } = await tryLock(lockPath, { actor: 'land', label: taskId });
  if (!lock) throw new TasukiError('busy', `"${taskId}" is being worked on by ${describeOwner(owner)}`);
  try {
    await endRecordedProcesses(recordDir);
    const review = await requireReview(pipeline, taskId);
    const { branch, target, logPathOf } = review;
    const site = { pipeline, taskId, env: { TASUKI_TASK_ID: taskId }, recordDir, signal, logPathOf };
    const { queue } = destinationOf(pipeline, PROJECT);
    const end = await queue.turn({ label: taskId, signal }, (publish) => mergeChecked(site, review, publish));
    if ('commit' in end) return { branch, target, commit: end.commit, checked: settings.checks.length > 0 };
    throw new TasukiError('git_failed', `${branch} has not landed: ${explain(end.obstacle)}`, {
      hint: `${target} and the branch are as they were. ${nextStepAfter(end.obstacle, review)}`,
    });
  } finally {
    lock.release();
  }
}

async function requireReview(pipeline: PipelineContext, taskId: string): Promise<Review> {
  const review = await findReview(pipeline, taskId);
  if (!review) {
    throw new TasukiError('not_found', `no branch of the task "${taskId}" waits for review`, {
      hint: '"tasuki exec status" shows those that do.',
    });
  }
  const { repo } = destinationOf(pipeline, PROJECT);
  // Oldest first, which is the order in which they can land.
  for (const { id } of (await findUnmergedMarks(repo, review.target, review.commit)).toReversed()) {
    if (id === taskId || !(await findReview(pipeline, id))) continue;
    throw new TasukiError('invalid_input', `"${taskId}" builds on "${id}", which also waits for review`, {
      hint: `Land "${id}" first.`,
    });
  }
  return review;
}

/** By the trailers at a branch's tip, as in a fresh clone, or else by the checkpoint, as after a reviewer's commit. */
async function findReview(pipeline: PipelineContext, id: string): Promise<Review | undefined> {
  const { repo } = destinationOf(pipeline, PROJECT);
  const folder = folderOf(pipeline, id);
  const saved = folder.readCheckpoint();
  const landed = (await findLandedTasks(repo.cwd, repo.env)).get(id);
  const [progress] = saved?.repositories ?? [];
  const wasLeftForReview = saved?.land === 'branch' && progress?.merge.status === 'merged';
  const isOnlyInRecord = wasLeftForReview && landed?.hash !== saved.task.hash;
  const hash = landed?.branch ? landed.hash : isOnlyInRecord ? saved.task.hash : undefined;
  if (hash === undefined) return undefined;

  const { branch: own } = placeOf(pipeline, id);
  const ownTip = await findCommit(repo.cwd, repo.env, `refs/heads/${own}`);
  const [branch, commit] = ownTip ? [own, ownTip] : [landed?.branch, landed?.commit];
  const target = progress?.target ?? repo.branch;
  if (!branch || !commit || (await findUnmergedMarks(repo, target, commit)).every((mark) => mark.id !== id))
    return undefined;
  const logPathOf = (name: string): string => folder.fileOf(saved?.runId ?? 'review', `land-${name}.log`);
  return { mark: { id, hash }, title: saved?.task.title, branch, commit, target, logPathOf };
}

/** Only a person can move the target meanwhile, and then the new merge is checked too. */
async function mergeChecked(
  site: ReviewSite,
  review: Review,
  publish: Publish,
): Promise<{ commit: string } | { obstacle: BlockReason }> {
  const { repo } = destinationOf(site.pipeline, PROJECT);
  const { mark, title, target } = review;
  const message = subjectOf(`Merge task ${mark.id}${title ? `: ${title}` : ''}`);
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const merge = await draftMerge(repo, { ...review, message });
    if ('cause' in merge) return { obstacle: merge };
    const obstacle = await checkCommit(site, merge.to);
    if (obstacle) return { obstacle };
    site.signal?.throwIfAborted();
    const outcome = await publish({ branch: target, ...merge, replacing: [] });
    if (outcome !== 'moved') return outcome === 'published' ? { commit: merge.to } : { obstacle: outcome };
  }
  return {
    obstacle: { cause: 'checkout', reason: `${target} moved ${MAX_TRIES} times while the checks ran` },
  };
}

async function checkCommit(site: ReviewSite, commit: string): Promise<BlockReason | undefined> {
  const { pipeline } = site;
  const { checks, worktree } = pipeline.settings;
  if (checks.length === 0) return undefined;
  const trial = { path: join(worktree.baseDir, TRIAL_KEY), commit, furnishing: setUpOf(site, PROJECT) };
  return withTrialWorktree(destinationOf(pipeline, PROJECT).repo, { ...site, ...trial }, async (cwd) =>
    obstacleOfChecks(pipeline, await runChecks(site, () => cwd, commit.slice(0, 7))),
  );
}

function nextStepAfter({ cause }: BlockReason, { branch, target }: Review): string {
  const isInTheWork = cause === 'conflict' || cause === 'checks';
  return `${isInTheWork ? `Merge ${target} into ${branch}, mend it there and commit` : 'Mend the cause'}, then land it again.`;
}
