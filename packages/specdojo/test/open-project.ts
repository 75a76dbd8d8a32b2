import { findSpecDojoRoot, openProject as openNativeProject, type OpenProject } from '@tasuki/run-options';
import { openSpecDojoProject } from '../src/index.ts';

/** As `operations` does, which is above this package. */
export const openProject: OpenProject = (folder, env = {}, choice = {}) => {
  const root = findSpecDojoRoot(folder);
  return root ? openSpecDojoProject(root, folder, env, choice) : openNativeProject(folder, env, choice);
};
