import { join, relative } from 'node:path';
import type { AgentSpec, ReasonWording, HouseRules, TaskFolders } from '@tasuki/run-contracts';
import { splitFrontMatter } from '@tasuki/run-options/internal';
import type { Layout } from '../reader/config.ts';

const gitState = (fields: string): string =>
  `agent-git-state-write: Git state changes detected; fields=${fields}; only the runner and people may commit or change git's settings`;

export const REASONS: ReasonWording = {
  protectedFiles: (paths) =>
    `agent-config-write: protected configuration changes detected; paths=${paths.join(', ')}; a person must make this change`,
  movedHead: (repository) => gitState(repository ? `${repository}:HEAD` : 'HEAD'),
  changedSettings: (names) => {
    const fields = new Set(names.map((name) => `${/^[a-z0-9-]+:/.exec(name)?.[0] ?? ''}local-config`));
    return `${gitState([...fields].join(', '))} (${names.join(', ')})`;
  },
  failedChecks: (checks) => `parent validation failed: ${checks.map(({ id }) => id).join(', ')}`,
  failedValidations: (commands) => `executor validation failed or not run: ${commands.join(', ')}`,
  failedAgent: ({ message, lastWords }) =>
    lastWords === undefined
      ? message
      : ['agent exited with non-zero code', lastWords].filter(Boolean).join(': '),
};

export function houseRules(layout: Layout): HouseRules {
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
    isApproved,
    strictEvidence: true,
    unscopedInPlace: true,
    reasons: REASONS,
  };
}

function environmentOf(
  { root, scheduleDir, executionDir }: Layout,
  { project, products }: TaskFolders,
): Record<string, string> {
  const variableOf = (name: string): string => `SPECDOJO_REPO_${name.toUpperCase().replaceAll('-', '_')}`;
  return {
    SPECDOJO_SCHEDULE_PATH: join(project, relative(root, scheduleDir)),
    SPECDOJO_EXECUTION_PATH: join(project, relative(root, executionDir)),
    ...(products.length > 0 && {
      ...Object.fromEntries(products.map(({ name, path }) => [variableOf(name), path])),
      SPECDOJO_REPO_PROJECT: project,
      SPECDOJO_REPO_NAMES: products.map(({ name }) => name).join(','),
    }),
  };
}

function equip(agent: AgentSpec, { products }: TaskFolders): AgentSpec {
  const folders = products.map(({ path }) => path);
  const words = folders.length > 0 ? argumentsFor(agent.provider, folders) : [];
  if (words.length === 0) return agent;
  const quoted = words.map((word) => (/^--[\w-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`));
  return { ...agent, command: [agent.command?.trimEnd(), ...quoted].join(' ') };
}

function argumentsFor(provider: string | undefined, folders: readonly string[]): string[] {
  if (provider === 'claude')
    return ['--add-dir', ...folders, '--allowedTools', ...folders.map((folder) => `Edit(/${folder}/**)`)];
  const takesFolders = provider === 'codex' || provider === 'copilot' || provider === 'antigravity';
  return takesFolders ? folders.flatMap((folder) => ['--add-dir', folder]) : [];
}

/** A document's own status is at the top level of its metadata, or directly under `specdojo:`. */
function isApproved(path: string, text: string): boolean {
  const metadata = /\.ya?ml$/.test(path) ? text : path.endsWith('.md') ? splitFrontMatter(text).head : '';
  const [, indent = '', nested = ''] = /^specdojo:\s*?\n(?=( +))((?:(?: .*|\r?)\n)*)/m.exec(metadata) ?? [];
  return new RegExp(`^${indent}status: *["']?ready["']?\\s*(#.*)?$`, 'm').test(nested || metadata);
}
