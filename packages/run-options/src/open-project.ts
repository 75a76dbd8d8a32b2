import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { TasukiError, type PipelineSettings, type TimedCommand } from '@tasuki/run-contracts';
import { findProjectRoots } from '@tasuki/run-system';
import {
  backendOf,
  readConfigFile,
  type AgentConfig,
  type CommandConfig,
  type Config,
} from './config-file.ts';
import { readOneOffTasks } from './one-off-tasks.ts';
import type { Project, RosterAgent } from './project.ts';
import { readTasksFile } from './tasks-file.ts';

const MINUTE_MS = 60_000;
const COMMAND_TIMEOUT_MS = 30 * MINUTE_MS;

/** Files that decide what agents may do, or that run with the repository's secrets. */
const PROTECTED_BY_DEFAULT = [
  '.tasuki/**',
  '.claude/**',
  '.codex/**',
  '.agents/**',
  '.mcp.json',
  'AGENTS.md',
  'CLAUDE.md',
  '.github/workflows/**',
  '.gitlab-ci.yml',
  '.circleci/**',
  '.ci/**',
  'azure-pipelines.yml',
  'Jenkinsfile',
];

/** Opens the project that holds `folder`. It needs no file of its own, and nothing is written. */
export async function openProject(folder: string, env: NodeJS.ProcessEnv = process.env): Promise<Project> {
  const cwd = existingFolder(folder);
  const { checkout, main } = findProjectRoots(cwd);
  // A linked worktree lacks the files that are untracked in the main checkout.
  const ownFile = (name: string): string => {
    const candidates = [checkout, main].flatMap((root) =>
      ['yaml', 'yml'].map((end) => join(root, '.tasuki', `${name}.${end}`)),
    );
    return candidates.find((path) => existsSync(path)) ?? join(checkout, '.tasuki', `${name}.yaml`);
  };
  const config = await readConfigFile(ownFile('config'));
  const runsDir = runsDirOf(cwd);
  const project: Project = {
    cwd,
    checkout,
    runsDir,
    searchRoots: [...new Set([...foldersBetween(cwd, checkout), main, ...(env.HOME ? [env.HOME] : [])])],
    env,
    roster: Object.entries(config.agents).map(([name, agent]) => rosterAgent(name, agent)),
    reporter: config.reporter,
    prices: config.prices,
    pipeline: pipelineSettings(config, resolve(main, config.worktree.dir ?? join(runsDir, 'worktrees'))),
    schedule: {
      readNodes: async () => [
        ...(await readTasksFile(project, ownFile('tasks'))),
        ...readOneOffTasks(project),
      ],
      eventsDir: join(runsDir, 'events'),
      generatedDir: join(runsDir, 'generated'),
      locksDir: join(runsDir, 'locks'),
    },
    notify: config.notify && timed(config.notify, MINUTE_MS),
  };
  return project;
}

/** Needs no config, so runs can be looked at while the config is broken. */
export function runsDirOf(folder: string): string {
  return join(findProjectRoots(existingFolder(folder)).main, '.tasuki', 'runs');
}

function existingFolder(folder: string): string {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(folder);
  throw new TasukiError('not_found', 'no such folder', {
    location: { file: folder },
    hint: 'Check the path.',
  });
}

function foldersBetween(folder: string, top: string): string[] {
  return folder === top ? [top] : [folder, ...foldersBetween(dirname(folder), top)];
}

function rosterAgent(name: string, agent: AgentConfig): RosterAgent {
  const { use: _use, allow, fallback, timeout, ...settings } = agent;
  return {
    spec: { ...settings, name, backend: backendOf(name, agent) ?? 'command', timeoutMs: timeout },
    allow,
    fallback,
  };
}

function pipelineSettings(config: Config, baseDir: string): PipelineSettings {
  const { copy, setup } = config.worktree;
  return {
    checks: Object.entries(config.checks).map(([id, check]) => ({ id, ...timed(check, COMMAND_TIMEOUT_MS) })),
    checkConcurrency: config.checkConcurrency,
    worktree: { baseDir, copy, setup: setup && timed(setup, COMMAND_TIMEOUT_MS) },
    repairs: config.repairs,
    land: config.land,
    protect: config.protect ?? PROTECTED_BY_DEFAULT,
    agentMayCommit: true,
    coverageOnResume: false,
    reportFailedChecks: false,
  };
}

function timed({ command, timeout }: CommandConfig, defaultMs: number): TimedCommand {
  return { command, timeoutMs: timeout ?? defaultMs };
}
