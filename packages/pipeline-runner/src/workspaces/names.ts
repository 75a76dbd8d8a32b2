import { join, relative } from 'node:path';
import type { PipelineSettings, TaskSettings } from '@tasuki/run-contracts';
import { taskKey } from '@tasuki/run-store';

/** The name of the project's own repository. */
export const PROJECT = 'project';
/** How the name of every task's branch begins. */
export const BRANCH_STEM = 'tasuki';

/** How a file or a setting of a repository is named outside it. */
export function qualified(repository: string, name: string): string {
  return repository === PROJECT ? name : `${repository}:${name}`;
}

/** A path or pattern from the repository's top, as seen from the folder in which agents work. */
export function fromFolder({ folder }: TaskSettings, path: string): string {
  return folder === undefined ? path : relative(folder, path) || '.';
}

/** `tasuki/KEY`. The later choices, from `tasuki-2/KEY` on, are for when a branch of the user's is in the way. */
export function branchOf(taskId: string, choice = 1): string {
  return `${BRANCH_STEM}${choice > 1 ? `-${choice}` : ''}/${taskKey(taskId)}`;
}

/** Whether a branch, which may be a remote's, has one of the task's names. */
export function isBranchOf(branch: string, taskId: string): boolean {
  const [key, stem = ''] = branch.split('/').toReversed();
  return key === taskKey(taskId) && stem.replace(/-\d+$/, '') === BRANCH_STEM;
}

/** Where a new run of the task works, if nothing is in the way. */
export function placeOf(
  { settings }: { settings: PipelineSettings },
  taskId: string,
  repository: string = PROJECT,
): { worktree: string; branch: string } {
  const key = taskKey(taskId);
  const { branch, folder } = settings.extensions?.layout?.placeOf(taskId) ?? {
    branch: branchOf(taskId),
    folder: key,
  };
  return {
    branch,
    worktree: join(settings.worktree.baseDir, folder, settings.products?.length ? repository : ''),
  };
}
