import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import type { PipelineSettings } from '@tasuki/run-contracts';
import { readTextFileSync, shellWord } from '@tasuki/run-system';
import {
  followChecks,
  followEdits,
  hasContent,
  readOwnFiles,
  type Project,
  type ProjectChoice,
  type ProjectReader,
} from '@tasuki/run-options';
import { YamlCache } from '@tasuki/run-options/yaml';
import { specDojoOutput } from '../output/output-style.ts';
import { chooseLayout, DEFAULT_WORKTREE_BASE } from './config.ts';
import { execDefaultsFileOf, readExecDefaults } from './exec-defaults.ts';
import { pipelineSettings } from '../pipeline/pipeline-settings.ts';
import { recordSettings } from './record-settings.ts';
import { registerSettings } from './register-settings.ts';
import { readRoster } from './agents/roster.ts';
import { RosterSelector } from './agents/roster-selector.ts';
import { scheduleSettings } from './schedule/schedule.ts';

const MAX_ENV_BYTES = 1024 * 1024;

/** Reads the SpecDojo project at `root`, whose settings are laid over those of `.tasuki/`. */
export function specDojoReader(root: string): ProjectReader {
  return {
    open: (folder, env = process.env, choice = {}) => open(root, folder, env, choice),
    output: specDojoOutput,
    openedAs: 'SpecDojo',
  };
}

async function open(
  root: string,
  folder: string,
  ownEnv: NodeJS.ProcessEnv,
  choice: ProjectChoice,
): Promise<Project> {
  const own = await readOwnFiles(folder, ownEnv, choice);
  // A runner above this one may have named the repositories of its own task.
  const variables = Object.entries({ ...readEnvFile(root), ...own.env });
  const env = Object.fromEntries(variables.filter(([name]) => !name.startsWith('SPECDOJO_REPO_')));
  const layout = chooseLayout(root, env, choice.project);
  // Beside a root below the top is inside the repository, where git would show the worktrees.
  if (layout.worktreeBase === resolve(root, DEFAULT_WORKTREE_BASE))
    layout.worktreeBase = resolve(own.checkout, DEFAULT_WORKTREE_BASE);
  if (choice.worktreeBase) layout.worktreeBase = resolve(own.cwd, choice.worktreeBase);
  const defaultsFile = choice.execDefaults && resolve(own.cwd, choice.execDefaults);
  const file = execDefaultsFileOf(layout, defaultsFile) ?? layout.execDefaultsFile;
  const edits = followEdits(
    () => [file],
    async () =>
      hasContent(file)
        ? { checks: pipelineSettings(layout, readExecDefaults(layout, file), own).checks }
        : undefined,
  );
  const defaults = readExecDefaults(layout, defaultsFile);
  const { registerDir, jobsDir } = layout;
  const pipeline = pipelineSettings(layout, defaults, own);
  if (await isOneOff(own, choice)) return { ...own, env, pipeline: heldTo(pipeline, own.pipeline) };
  const project: Project = {
    ...own,
    id: layout.id,
    root,
    env,
    agentSelector: new RosterSelector(readRoster(layout), defaults),
    pipeline: { ...pipeline, followChecks: followChecks({ checks: pipeline.checks }, edits) },
    schedule: scheduleSettings(layout, new YamlCache(own, { writes: choice.writesCache }), () => project),
    records: recordSettings(layout),
    runs: {
      registerInWorktree: defaults.run?.register_execution === 'worktree',
      maxConcurrent: defaults.run?.max_concurrent_runs ?? own.runs.maxConcurrent,
      lockTokenVariable: 'SPECDOJO_EXEC_RUN_LOCK_TOKEN',
      owner: env.SPECDOJO_OWNER || undefined,
    },
    register: registerDir ? registerSettings(layout, registerDir) : undefined,
    jobsDir,
    choiceFlags: [
      ...(layout.id && (choice.project || env.SPECDOJO_PROJECT) ? ['--project', layout.id] : []),
      ...(defaultsFile ? ['--exec-defaults', defaultsFile] : []),
      ...own.choiceFlags,
    ],
    output: specDojoOutput,
  };
  return project;
}

async function isOneOff(own: Project, { oneOff, task }: ProjectChoice): Promise<boolean> {
  return oneOff || (task !== undefined && (await own.schedule.readNodes()).some(({ id }) => id === task));
}

/** A one-off task keeps Tasuki's own records, and must still pass the project's checks and protection. */
function heldTo(
  { folder, checks, protect, worktree }: PipelineSettings,
  own: PipelineSettings,
): PipelineSettings {
  const enter = folder === undefined ? '' : `cd ${shellWord(`./${folder}`)} && `;
  const held = checks
    .filter(({ repo = 'project' }) => repo === 'project')
    .map((check) => ({ ...check, command: enter + check.command }));
  return {
    ...own,
    checks: [...own.checks, ...held],
    protect: [...own.protect, ...protect],
    worktree: { ...worktree, baseDir: own.worktree.baseDir },
  };
}

function readEnvFile(root: string): object {
  const file = join(root, '.env');
  return existsSync(file) ? parseEnv(readTextFileSync(file, MAX_ENV_BYTES)) : {};
}
