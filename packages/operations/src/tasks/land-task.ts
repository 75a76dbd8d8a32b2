import { landBranch, type BranchLanding } from '@tasuki/pipeline-runner';
import { endOrphans } from '@tasuki/pipeline-runner/supervisor';
import { refuse } from '@tasuki/run-contracts';
import { moveRunData, refuseUnknownOptions } from '@tasuki/run-system';
import { PROJECT_KEYS, type ProjectOptions } from '../project/options.ts';
import { projectFor } from '../project/project-for.ts';
import { refuseUnwantedItem } from '../register/closed-items.ts';
import { notifying } from '../running/notify.ts';
import { WATCH_KEYS, type WatchOptions } from '../running/options.ts';
import { landHeldWork } from './land-held-work.ts';

export interface LandOptions extends ProjectOptions, WatchOptions {}

export type LandReport = BranchLanding;

/**
 * Merges a task that is in review or is held for approval, if the checks pass on the result. It waits for
 * no other run: the two share the merge queue. Rejects if it cannot land, or with the signal's reason.
 */
export async function landTask(id: string, options: LandOptions = {}): Promise<LandReport> {
  refuseUnknownOptions('landTask', options, { ...PROJECT_KEYS, ...WATCH_KEYS });
  await moveRunData(options.cwd);
  const project = await projectFor(options, { task: id });
  await endOrphans(project);
  await refuseUnwantedItem(project, id);
  const approved = await landHeldWork(project, id, options);
  if (approved) return approved;
  if (project.pipeline.forge)
    refuse(
      `no work of "${id}" is held for approval, and pull requests are merged on the forge`,
      'Merge it there, or set forge.merge.',
    );
  return notifying(project, options, (onEvent) =>
    landBranch(project, id, { signal: options.signal, commands: options.commands, onEvent }),
  );
}
