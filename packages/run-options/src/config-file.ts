import { existsSync } from 'node:fs';
import { backendSchema, effortSchema, permissionSchema, TasukiError } from '@tasuki/run-contracts';
import * as z from 'zod';
import { duration, listOf, mapping, text } from './fields.ts';
import { suggest } from './suggest.ts';
import { readYamlFile, type KeyPath, type YamlFile } from './yaml-file.ts';

const count = z.int().min(1);
const dollars = z.number().min(0);

const agentSchema = mapping({
  use: backendSchema.optional(),
  command: text.optional(),
  provider: text.optional(),
  concurrency: count.optional(),
  model: text.optional(),
  effort: effortSchema.optional(),
  allow: listOf(permissionSchema).default([]),
  fallback: listOf(text).default([]),
  timeout: duration.optional(),
  maxTurns: count.optional(),
  schemaRetries: z.int().min(0).max(10).optional(),
});
export type AgentConfig = z.infer<typeof agentSchema>;

const commandSchema = z.preprocess(
  (value) => (typeof value === 'object' ? value : { command: value }),
  mapping({ command: text, timeout: duration.optional() }),
);
export type CommandConfig = z.infer<typeof commandSchema>;

const configSchema = mapping({
  version: z.literal(1).optional(),
  agents: z.record(z.string(), agentSchema.prefault({})).default({}),
  prices: z
    .record(
      z.string(),
      mapping({
        input: dollars,
        output: dollars,
        cacheRead: dollars.optional(),
        cacheWrite: dollars.optional(),
      }),
    )
    .default({}),
  checks: z.record(z.string(), commandSchema).default({}),
  checkConcurrency: count.optional(),
  worktree: mapping({
    copy: listOf(text).default([]),
    setup: commandSchema.optional(),
    dir: text.optional(),
  }).prefault({}),
  reporter: text.optional(),
  repairs: z.int().min(0).max(20).default(1),
  land: z.enum(['merge', 'branch']).default('merge'),
  protect: listOf(text).optional(),
  notify: commandSchema.optional(),
});
export type Config = z.infer<typeof configSchema>;

export const BUILT_IN_AGENTS = ['api', 'claude', 'codex'] as const;

/** A missing file gives the defaults. */
export async function readConfigFile(file: string): Promise<Config> {
  if (!existsSync(file)) return configSchema.parse({});
  const config = await readYamlFile(file, configSchema);
  checkAgents(config);
  return config.value;
}

/** `use` may be left out when the agent's name or its `command` makes it plain. */
export function backendOf(name: string, { use, command }: AgentConfig): AgentConfig['use'] {
  return (
    use ??
    BUILT_IN_AGENTS.find((builtIn) => builtIn === name) ??
    (command === undefined ? undefined : 'command')
  );
}

function checkAgents({ value: { agents, reporter }, locate }: YamlFile<Config>): void {
  const refuse = (path: KeyPath, message: string, hint: string): never => {
    throw new TasukiError('invalid_config', message, { location: locate(path), hint });
  };
  const known = [...new Set([...Object.keys(agents), ...BUILT_IN_AGENTS])];
  const mustBeKnown = (path: KeyPath, name: string): void => {
    if (!known.includes(name)) refuse(path, `unknown agent "${name}"`, suggest(name, known));
  };

  for (const [name, agent] of Object.entries(agents)) {
    const path = ['agents', name];
    const backend = backendOf(name, agent);
    if (/^\d+$/.test(name))
      refuse(path, `an agent cannot be named "${name}"`, 'Start its name with a letter.');
    if (!backend)
      refuse(path, `agent "${name}" has no backend`, 'Add "use:" with api, claude, codex or command.');
    if (backend === 'command' && !agent.command) {
      refuse(path, `agent "${name}" has no command`, 'Add "command:" with the program to run.');
    }
    agent.fallback.forEach((fallback, index) => mustBeKnown([...path, 'fallback', index], fallback));
  }
  if (reporter !== undefined) mustBeKnown(['reporter'], reporter);
}
