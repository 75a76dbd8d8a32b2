import { join, relative } from 'node:path';
import type { AgentSpec, TaskFolders, TaskLayout } from '@tasuki/run-contracts';
import { shellWord } from '@tasuki/run-system';
import type { Layout } from '../reader/config.ts';

export function taskLayout(layout: Layout): TaskLayout {
  return {
    placeOf: (taskId) => {
      const folder = [layout.id, taskId]
        .join(':')
        .replace(/[^\w.]+/g, '-')
        .replace(/^-|-$/g, '');
      return { branch: `exec/${folder}`, folder };
    },
    environment: (folders) => environmentOf(layout, folders),
    equip,
  };
}

function environmentOf(
  { root, scheduleDir, executionDir }: Layout,
  { project, extras }: TaskFolders,
): Record<string, string> {
  const variableOf = (name: string): string => `SPECDOJO_REPO_${name.toUpperCase().replaceAll('-', '_')}`;
  return {
    SPECDOJO_SCHEDULE_PATH: join(project, relative(root, scheduleDir)),
    SPECDOJO_EXECUTION_PATH: join(project, relative(root, executionDir)),
    ...(extras.length > 0 && {
      ...Object.fromEntries(extras.map(({ name, path }) => [variableOf(name), path])),
      SPECDOJO_REPO_PROJECT: project,
      SPECDOJO_REPO_NAMES: extras.map(({ name }) => name).join(','),
    }),
  };
}

function equip(agent: AgentSpec, { extras }: TaskFolders): AgentSpec {
  const folders = extras.map(({ path }) => path);
  const words = folders.length > 0 ? argumentsFor(agent.provider, folders) : [];
  if (words.length === 0) return agent;
  return { ...agent, command: [agent.command?.trimEnd(), ...words.map(shellWord)].join(' ') };
}

function argumentsFor(provider: string | undefined, folders: readonly string[]): string[] {
  if (provider === 'claude')
    return ['--add-dir', ...folders, '--allowedTools', ...folders.map((folder) => `Edit(/${folder}/**)`)];
  const takesFolders = provider === 'codex' || provider === 'copilot' || provider === 'antigravity';
  return takesFolders ? folders.flatMap((folder) => ['--add-dir', folder]) : [];
}
