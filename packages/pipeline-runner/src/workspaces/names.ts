import { join, relative } from 'node:path';
import type { PipelineSettings, TaskSettings } from '@tasuki/run-contracts';
import { taskKey } from '@tasuki/run-store';

/** The name of the project's own repository. */
export const PROJECT = 'project';
export const BRANCH_PREFIX = 'tasuki/';

/** How a file or a setting of a repository is named outside it. */
export function qualified(repository: string, name: string): string {
  return repository === PROJECT ? name : `${repository}:${name}`;
}

/** A path or pattern from the repository's top, as seen from the folder in which agents work. */
export function fromFolder({ folder }: TaskSettings, path: string): string {
  return folder === undefined ? path : relative(folder, path) || '.';
}

/** Where a new run of the task works. */
export function placeOf(
  { settings }: { settings: PipelineSettings },
  taskId: string,
  repository: string = PROJECT,
): { worktree: string; branch: string } {
  const key = taskKey(taskId);
  const { branch, folder } = settings.extensions?.layout?.placeOf(taskId) ?? {
    branch: `${BRANCH_PREFIX}${key}`,
    folder: key,
  };
  return {
    branch,
    worktree: join(settings.worktree.baseDir, folder, settings.products?.length ? repository : ''),
  };
}
