import { findLandings } from '@tasuki/repo-integration';
import { taskKey } from '@tasuki/run-store';
import { BRANCH_PREFIX } from '../workspaces/names.ts';

export interface LandedTask {
  hash: string;
  commit: string;
  /** Set while the work waits for review. In a fresh clone it is a remote's branch. */
  branch?: string;
}

/** By task id, from git alone: the trailers in HEAD's history and on branches that wait for review. */
export async function findLandedTasks(
  checkout: string,
  env: NodeJS.ProcessEnv,
): Promise<Map<string, LandedTask>> {
  const landed = new Map<string, LandedTask>();
  for (const { id, hash, commit, branch } of await findLandings(checkout, env, BRANCH_PREFIX)) {
    // A task that has only begun has a branch too, at the commit of the one that it builds on.
    if (branch && !`/${branch}`.endsWith(`/${BRANCH_PREFIX}${taskKey(id)}`)) continue;
    const newer = landed.get(id);
    const wasMergedSince = newer?.branch && !branch && newer.hash === hash;
    if (!newer || wasMergedSince) landed.set(id, { hash, commit, ...(branch && { branch }) });
  }
  return landed;
}
