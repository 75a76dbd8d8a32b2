import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseJsonAs, unlessMissing } from '@tasuki/run-system';
import * as z from 'zod';
import { listOf } from '../yaml/fields.ts';

const installedSchema = z.object({
  plugins: z.record(z.string(), listOf(z.object({ installPath: z.string() }))),
});
const manifestSchema = z.object({ name: z.string() });

/** Where a Claude Code plugin may be: developed in this repository, or installed by Claude Code. */
export function pluginFolders(roots: readonly string[], plugin: string): string[] {
  if (!/^\w[\w.-]*$/.test(plugin)) return [];
  return roots.flatMap((root) => {
    const isThePlugin =
      readJson(manifestSchema, join(root, '.claude-plugin', 'plugin.json'))?.name === plugin;
    const installed = readJson(installedSchema, join(root, '.claude', 'plugins', 'installed_plugins.json'));
    const installs = Object.entries(installed?.plugins ?? {})
      .filter(([id]) => id.split('@')[0] === plugin)
      .flatMap(([, entries]) => entries.map(({ installPath }) => installPath));
    return [
      ...(isThePlugin ? [root] : []),
      join(root, 'plugins', plugin),
      join(root, '.claude', 'plugins', plugin),
      ...installs,
    ];
  });
}

function readJson<T>(schema: z.ZodType<T>, path: string): T | undefined {
  return parseJsonAs(schema, unlessMissing(() => readFileSync(path, 'utf8')) ?? '');
}
