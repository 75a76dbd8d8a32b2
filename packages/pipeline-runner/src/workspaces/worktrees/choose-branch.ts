import { existsSync } from 'node:fs';
import { listBranches } from '@tasuki/repo-integration';
import type { RepositoryProgress } from '@tasuki/run-contracts';
import type { PipelineContext } from '../../pipeline-context.ts';
import { BRANCH_STEM, branchOf, placeOf } from '../names.ts';

/**
 * The branch for a new run: the first of the task's names that no branch of the user's has or stands in the way of.
 * Git cannot keep `tasuki/a` beside `tasuki`, or beside `tasuki/a/b`. `earlier` is of the task's last run.
 */
export async function chooseBranch(
  pipeline: PipelineContext,
  taskId: string,
  earlier: readonly RepositoryProgress[],
): Promise<string> {
  const usual = placeOf(pipeline, taskId);
  if (pipeline.extensions.layout || pipeline.inPlace) return usual.branch;
  const repos = Array.from(pipeline.destinations.values(), ({ repo }) => repo);
  const branches = (await Promise.all(repos.map((repo) => listBranches(repo, BRANCH_STEM)))).flat();
  // A run whose checkpoint is lost has left its folder.
  const last = earlier[0]?.branch ?? (existsSync(usual.worktree) ? usual.branch : undefined);
  const isFree = (wanted: string): boolean =>
    repos.every(({ branch }) => branch !== wanted) &&
    branches.every(({ name, taskId: marked }) => {
      if (name === wanted) return name === last || marked === taskId;
      const [one, other] = [`${name}/`.toLowerCase(), `${wanted}/`.toLowerCase()];
      return !one.startsWith(other) && !other.startsWith(one);
    });
  if (last !== undefined && isFree(last)) return last;
  for (let choice = 1; ; choice++) if (isFree(branchOf(taskId, choice))) return branchOf(taskId, choice);
}
