import {
  existingFolder,
  findSpecDojoRoot,
  nativeReader,
  type Project,
  type ProjectChoice,
  type ProjectReader,
} from '@tasuki/run-options';

/** Opens the project that holds `folder`, native or SpecDojo's. It needs no file of its own, and nothing is written. */
export async function openProject(
  folder: string,
  env: NodeJS.ProcessEnv = process.env,
  choice: ProjectChoice = {},
): Promise<Project> {
  return (await findReader(existingFolder(folder))).open(folder, env, choice);
}

/** The one place that chooses between kinds of project. It reads no config. */
export async function findReader(folder: string): Promise<ProjectReader> {
  const root = findSpecDojoRoot(folder);
  return root ? (await import('@tasuki/specdojo')).specDojoReader(root) : nativeReader;
}
