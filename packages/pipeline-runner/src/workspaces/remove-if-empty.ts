import { readdirSync, rmdirSync } from 'node:fs';
import { unlessMissing } from '@tasuki/run-system';

/** For the folder that held the worktrees of several repositories. */
export function removeIfEmpty(folder: string): void {
  if (unlessMissing(() => readdirSync(folder))?.length === 0) rmdirSync(folder);
}
