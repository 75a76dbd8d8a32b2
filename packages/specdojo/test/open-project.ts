import { findSpecDojoRoot, nativeReader, type OpenProject } from '@tasuki/run-options';
import { specDojoReader } from '../src/index.ts';

/** As `operations` does, which is above this package. */
export const openProject: OpenProject = (folder, env, choice) => {
  const root = findSpecDojoRoot(folder);
  return (root ? specDojoReader(root) : nativeReader).open(folder, env, choice);
};
