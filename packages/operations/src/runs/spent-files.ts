import { statSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, lockOwner } from '@tasuki/run-system';
import { backgroundRunLock, isBackgroundRunId } from './background-runs.ts';

/** A model may come back to a draft for as long as its chat lasts. */
const DRAFT_LIFE_MS = 7 * 24 * 60 * 60 * 1000;

/** What belongs to no listed run: the logs of ended background `exec run`s, and models' old drafts of scripts. */
export function listSpentFiles(runsDir: string, checkout: string, cutoff: number): string[] {
  const isOlder = (path: string, time: number): boolean =>
    (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < time;
  const logs = listFolder(runsDir)
    .filter((name) => isBackgroundRunId(name) && !lockOwner(backgroundRunLock(runsDir, name)))
    .map((name) => join(runsDir, name))
    .filter((folder) => isOlder(join(folder, 'background.log'), cutoff));
  // Version 0.1.0 kept drafts with the run data.
  const drafts = [join(checkout, '.tasuki', 'drafts'), join(runsDir, 'drafts')]
    .flatMap((folder) => listFolder(folder).map((name) => join(folder, name)))
    .filter((draft) => draft.endsWith('.js'))
    .filter((draft) => isOlder(draft, Math.min(cutoff, Date.now() - DRAFT_LIFE_MS)));
  return [...logs, ...drafts];
}
