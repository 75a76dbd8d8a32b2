import { TargetLandings, type TaskLanding } from '@tasuki/repo-integration';
import { BRANCH_STEM, isBranchOf } from '../workspaces/names.ts';

export interface LandedTask {
  hash: string;
  commit: string;
  /** Set while the work waits for review. In a fresh clone it is a remote's branch. */
  branch?: string;
}

/** By task id, from git alone: the tasks whose work HEAD holds now, and those that wait for review. */
export async function findLandedTasks(
  checkout: string,
  env: NodeJS.ProcessEnv,
): Promise<Map<string, LandedTask>> {
  const landings = await openLandings(checkout, env);
  await landings.refresh();
  const done = [...landings.all.values()].filter(
    ({ status }) => status === 'landed' || status === 'in-review',
  );
  return new Map(
    done.map(({ id, hash, commit, branch }) => [id, { hash, commit, ...(branch && { branch }) }]),
  );
}

/** `target` is a full ref or a commit's id. Default: the branch that is checked out. */
export function openLandings(
  checkout: string,
  env: NodeJS.ProcessEnv,
  target?: string,
): Promise<TargetLandings> {
  return TargetLandings.open(checkout, env, { target, branchPattern: `${BRANCH_STEM}*/*`, isBranchOf });
}

/** Where the work is, if the target lacks it. */
export function whereIsWork({
  status,
  commit,
  branch,
  undoneBy,
}: Pick<TaskLanding, 'status' | 'commit' | 'branch' | 'undoneBy'>): string | undefined {
  const [own, revert] = [commit.slice(0, 7), undoneBy?.slice(0, 7)];
  switch (status) {
    case 'landed':
      return undefined;
    case 'in-review':
      return `waits for review on branch ${branch}`;
    case 'reverted':
      return `landed as ${own}, which ${revert ? `${revert} has reverted` : 'is not in this branch’s history'}`;
    case 'elsewhere':
      return `landed on ${branch}, which has not been merged into this branch`;
    case 'dropped':
      return `its branch ${branch} was deleted before its work, ${own}, had landed`;
  }
}
