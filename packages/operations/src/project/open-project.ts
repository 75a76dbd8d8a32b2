import {
  existingFolder,
  findSpecDojoRoot,
  openProject as openNativeProject,
  type Project,
  type ProjectChoice,
} from '@tasuki/run-options';

/** Opens the project that holds `folder`, native or SpecDojo's. It needs no file of its own, and nothing is written. */
export async function openProject(
  folder: string,
  env: NodeJS.ProcessEnv = process.env,
  choice: ProjectChoice = {},
): Promise<Project> {
  const root = findSpecDojoRoot(existingFolder(folder));
  if (!root) return openNativeProject(folder, env, choice);
  const { openSpecDojoProject } = await import('@tasuki/specdojo');
  return openSpecDojoProject(root, folder, env, choice);
}
