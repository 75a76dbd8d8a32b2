import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { readTextFileSync } from '@tasuki/run-system';
import type { Project, ProjectChoice } from '../project.ts';
import { chooseLayout } from './config.ts';
import { readExecDefaults } from './exec-defaults.ts';
import { pipelineSettings } from './pipeline-settings.ts';
import { readRoster } from './roster.ts';
import { RosterStaffing } from './roster-staffing.ts';

const MAX_ENV_BYTES = 1024 * 1024;

/** Lays SpecDojo's settings over `own`, the project as `.tasuki/` alone describes it. */
export function openSpecDojoProject(own: Project, root: string, choice: ProjectChoice): Project {
  const env = { ...readEnvFile(root), ...own.env };
  const layout = chooseLayout(root, env, choice.project);
  if (choice.worktreeBase) layout.worktreeBase = resolve(root, choice.worktreeBase);
  const defaults = readExecDefaults(layout, choice.execDefaults && resolve(own.cwd, choice.execDefaults));
  const { executionDir, registerDir, jobsDir } = layout;
  const project: Project = {
    ...own,
    id: layout.id,
    root,
    env,
    staffing: new RosterStaffing(readRoster(layout), defaults),
    pipeline: pipelineSettings(layout, defaults, own.pipeline),
    schedule: {
      ...own.schedule,
      eventsDir: join(executionDir, 'exec', 'events'),
      generatedDir: join(executionDir, 'generated'),
      locksDir: join(executionDir, 'exec', '.locks'),
      manualInPlace: true,
    },
    records: {
      executionDir,
      tracked: true,
      language: 'ja',
      frontmatterKey: 'specdojo',
      templatesDir: join(root, 'docs', 'ja', 'specdojo', 'templates'),
    },
    runs: {
      registerInWorktree: defaults.run?.register_execution === 'worktree',
      maxConcurrent: defaults.run?.max_concurrent_runs ?? own.runs.maxConcurrent,
    },
    register: registerDir ? { dir: registerDir, timeZone: layout.timeZone } : undefined,
    jobsDir,
    voice: 'specdojo',
  };
  return project;
}

function readEnvFile(root: string): object {
  const file = join(root, '.env');
  return existsSync(file) ? parseEnv(readTextFileSync(file, MAX_ENV_BYTES)) : {};
}
