import type { Workers } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { openProject } from './open-project.ts';
import type { DryRunOption, ProjectOptions } from './options.ts';

export interface ProjectPart extends DryRunOption {
  /** Asks for the part that holds this task. */
  task?: string;
  workers?: Workers;
}

/** The project as an operation with these options sees it. One-off tasks may be kept in a part of their own. */
export async function projectFor(
  { cwd = process.cwd(), env, project, execDefaults, worktreeBase }: ProjectOptions,
  { task, workers, dryRun }: ProjectPart = {},
): Promise<Project> {
  const choice = { project, execDefaults, worktreeBase, workers, writesCache: !dryRun };
  const whole = await openProject(cwd, env, choice);
  const { oneOffs } = whole;
  if (!oneOffs || task === undefined) return whole;
  return (await oneOffs.schedule.readNodes()).some(({ id }) => id === task) ? oneOffs : whole;
}
