import type { Project, ProjectChoice } from '@tasuki/run-options';
import { openProject } from './open-project.ts';
import type { DryRunOption, ProjectOptions } from './options.ts';

export interface ProjectPart extends DryRunOption, Pick<ProjectChoice, 'task' | 'oneOff' | 'workers'> {}

/** The project as an operation with these options sees it. One-off tasks may be kept in a part of their own. */
export function projectFor(
  { cwd = process.cwd(), env, project, execDefaults, worktreeBase }: ProjectOptions,
  { dryRun, ...part }: ProjectPart = {},
): Promise<Project> {
  return openProject(cwd, env, { ...part, project, execDefaults, worktreeBase, writesCache: !dryRun });
}
