import type { Pool } from '@tasuki/run-options';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { listPools } from '@tasuki/schedule-runner';
import { PROJECT_KEYS, type ProjectOptions } from '../project/options.ts';
import { projectFor } from '../project/project-for.ts';

export interface Slots {
  pools: Pool[];
  /** If not, nothing ever takes a slot of the checks' pool. */
  hasChecks: boolean;
}

/** Who holds the project, and the slots that all its runs share. */
export async function listSlots(options: ProjectOptions = {}): Promise<Slots> {
  refuseUnknownOptions('listSlots', options, PROJECT_KEYS);
  const project = await projectFor(options);
  return { pools: listPools(project), hasChecks: project.pipeline.checks.length > 0 };
}
