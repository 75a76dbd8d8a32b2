import { findCommit, findUnmergedMarks } from '@tasuki/repo-integration';
import { refuse, TasukiError, type Checkpoint } from '@tasuki/run-contracts';
import { worktreesOf } from '@tasuki/run-state-machine';
import { folderOf } from '../loop/load-checkpoint.ts';
import { destinationOf, type PipelineContext } from '../pipeline-context.ts';
import { placeOf, PROJECT } from '../workspaces/names.ts';
import { findLandedTasks } from './landed-tasks.ts';

/** Checked work that waits on a branch. */
export interface Review {
  task: Checkpoint['task'];
  /** Of the run that made it, if that was in this clone. */
  runId?: string;
  branch: string;
  /** The branch's tip, with whatever a reviewer has added. */
  commit: string;
  target: string;
}

/** Throws unless the task waits for review, and all that it builds on has landed. */
export async function requireReview(pipeline: PipelineContext, taskId: string): Promise<Review> {
  const review = await findReview(pipeline, taskId);
  if (!review) {
    throw new TasukiError('not_found', `no branch of the task "${taskId}" waits for review`, {
      hint: '"tasuki exec status" shows those that do.',
    });
  }
  const { repo } = destinationOf(pipeline, PROJECT);
  // Oldest first, which is the order in which they can land.
  for (const { id } of (await findUnmergedMarks(repo, review.target, review.commit)).toReversed())
    if (id !== taskId && (await findReview(pipeline, id)))
      refuse(`"${taskId}" builds on "${id}", which also waits for review`, `Land "${id}" first.`);
  return review;
}

/** By the trailers at a branch's tip, as in a fresh clone, or else by the checkpoint, as after a reviewer's commit. */
async function findReview(pipeline: PipelineContext, id: string): Promise<Review | undefined> {
  const { repo } = destinationOf(pipeline, PROJECT);
  const saved = folderOf(pipeline, id).readCheckpoint();
  const landed = (await findLandedTasks(repo.cwd, repo.env)).get(id);
  const progress = saved && worktreesOf(saved)?.project;
  const wasLeftForReview = progress?.merge.status === 'merged' && progress.merge.onBranch;
  const isOnlyInRecord = saved && wasLeftForReview && landed?.hash !== saved.task.hash;
  const hash = landed?.branch ? landed.hash : isOnlyInRecord ? saved.task.hash : undefined;
  if (hash === undefined) return undefined;

  const { branch: own } = placeOf(pipeline, id);
  const ownTip = await findCommit(repo.cwd, repo.env, `refs/heads/${own}`);
  const [branch, commit] = ownTip ? [own, ownTip] : [landed?.branch, landed?.commit];
  const target = progress?.target ?? repo.branch;
  if (!branch || !commit || (await findUnmergedMarks(repo, target, commit)).every((mark) => mark.id !== id))
    return undefined;
  return { task: { title: '', ...saved?.task, id, hash }, runId: saved?.runId, branch, commit, target };
}
