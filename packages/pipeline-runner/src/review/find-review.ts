import { findUnmergedMarks } from '@tasuki/repo-integration';
import { refuse, TasukiError, type Checkpoint } from '@tasuki/run-contracts';
import { worktreesOf } from '@tasuki/run-state-machine';
import { folderOf } from '../loop/load-checkpoint.ts';
import { destinationOf, type PipelineContext } from '../pipeline-context.ts';
import { PROJECT } from '../workspaces/names.ts';
import { whereIsWork, openLandings } from './landed-tasks.ts';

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
export async function requireReview(pipeline: PipelineContext, id: string): Promise<Review> {
  const { repo } = destinationOf(pipeline, PROJECT);
  const saved = folderOf(pipeline, id).readCheckpoint();
  const target = (saved && worktreesOf(saved)?.project.target) ?? repo.branch;
  const landings = await openLandings(repo.cwd, repo.env, `refs/heads/${target}`);
  await landings.refresh();
  const { status, hash = '', branch, commit = '' } = landings.all.get(id) ?? {};
  const isRunAgain = saved !== undefined && worktreesOf(saved)?.project.merge.status === 'pending';
  if (status !== 'in-review' || !branch || isRunAgain) {
    throw new TasukiError('not_found', `no branch of the task "${id}" waits for review`, {
      hint: '"tasuki exec status" shows those that do.',
    });
  }
  // Oldest first, which is the order in which they can land.
  for (const mark of await findUnmergedMarks(repo, target, commit)) {
    const need = mark.id === id ? undefined : landings.all.get(mark.id);
    if (need?.status === 'in-review')
      refuse(`"${id}" builds on "${need.id}", which also waits for review`, `Land "${need.id}" first.`);
    if (need && need.status !== 'landed')
      refuse(
        `"${id}" would bring the work of "${need.id}": ${whereIsWork(need)}`,
        `Reopen "${id}" to run it again.`,
      );
  }
  return { task: { title: '', ...saved?.task, id, hash }, runId: saved?.runId, branch, commit, target };
}
