import { isTasukiError } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import type { TaskRunListing } from '@tasuki/run-store';

/** The items that a person has closed. The register is read only if one of `runs` could have been given up so. */
export async function findClosedItems(
  project: Project,
  runs: readonly TaskRunListing[],
): Promise<Set<string>> {
  if (!project.register || runs.every(({ status }) => status === 'done' || status === 'running'))
    return new Set();
  const { isActive, Register } = await import('@tasuki/register-runner');
  try {
    const { items } = await new Register(project).list();
    return new Set(items.flatMap((item) => (isActive(item) ? [] : item.id)));
  } catch (error) {
    // A fault in the register must not hide the tasks.
    if (!isTasukiError(error)) throw error;
    return new Set();
  }
}
