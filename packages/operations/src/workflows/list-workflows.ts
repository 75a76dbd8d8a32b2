import { refuseUnknownOptions } from '@tasuki/run-system';
import { listWorkflows as listInProject, type Catalog } from '@tasuki/workflow-runner';
import { PLACE_KEYS, type Place } from '../project/options.ts';
import { projectFor } from '../project/project-for.ts';

/** The saved and the bundled workflows. */
export async function listWorkflows(options: Place = {}): Promise<Catalog> {
  refuseUnknownOptions('listWorkflows', options, PLACE_KEYS);
  return listInProject(await projectFor(options));
}
