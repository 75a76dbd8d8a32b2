import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const CONFIG_PATH = '.specdojo/specdojo.config.json';

/** The nearest folder that has SpecDojo's config, unless a project of Tasuki's own is nearer. */
export function findSpecDojoRoot(folder: string): string | undefined {
  const has = (path: string): boolean => existsSync(join(folder, path));
  if (has(CONFIG_PATH)) return folder;
  if (has('.tasuki/config.yaml') || has('.tasuki/tasks.yaml') || dirname(folder) === folder) return undefined;
  return findSpecDojoRoot(dirname(folder));
}
