import { join } from 'node:path';
import { TasukiError, type AgentType } from '@tasuki/run-contracts';
import { listFolder } from '@tasuki/run-system';
import { readAgentTypeFile, type AgentTypeFile } from './agent-type-file.ts';
import { BUILT_IN_TYPES } from './built-in-agent-types.ts';
import { pluginFolders } from './plugins.ts';
import type { Project } from '../project/project.ts';
import { suggest } from '../suggest.ts';

/** The project's types hide the user's, which hide the built-in ones. */
export async function findAgentType({ searchRoots }: Project, name: string): Promise<AgentType> {
  const [, plugin, bareName = name] = /^([^:]+):(.+)$/.exec(name) ?? [];
  const ownFolders = searchRoots.map((root) => join(root, '.claude', 'agents'));
  const pluginAgents = plugin
    ? pluginFolders(searchRoots, plugin).map((folder) => join(folder, 'agents'))
    : [];

  // A plugin's agents are often copied into the project along with its scripts.
  const files = await readFolders([...pluginAgents, ...ownFolders]);
  const file = files.find((found) => found.name === name) ?? files.find((found) => found.name === bareName);
  const type = file?.load() ?? BUILT_IN_TYPES.find((builtIn) => builtIn.name === name);
  if (type) return type;

  const known = new Set([...files, ...BUILT_IN_TYPES].map((candidate) => candidate.name));
  throw new TasukiError('not_found', `unknown agent type "${name}"`, { hint: suggest(name, [...known]) });
}

async function readFolders(folders: string[]): Promise<AgentTypeFile[]> {
  const files: AgentTypeFile[] = [];
  for (const folder of folders) {
    const names = listFolder(folder, { recursive: true });
    for (const name of names.filter((entry) => entry.endsWith('.md')).toSorted()) {
      files.push(await readAgentTypeFile(join(folder, name)));
    }
  }
  return files;
}
