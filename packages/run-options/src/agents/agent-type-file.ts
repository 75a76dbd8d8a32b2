import { basename } from 'node:path';
import { effortSchema, messageOf, TasukiError, type AgentType } from '@tasuki/run-contracts';
import { readTextFile } from '@tasuki/run-system';
import * as z from 'zod';
import { listOf, text } from '../yaml/fields.ts';
import { splitFrontMatter } from '../yaml/front-matter.ts';
import { parseYaml } from '../yaml/yaml-file.ts';

export interface AgentTypeFile {
  name: string;
  /** A broken file fails only the calls that ask for it. */
  load(): AgentType;
}

const MAX_BYTES = 1024 * 1024;
// Descriptions are often prose that is not valid YAML, so only the entries in use are parsed.
const USED_ENTRY = /^(?:name|tools|disallowedTools|model|effort)[ \t]*:.*(?:\n(?:[ \t\]#-].*)?$)*/gm;

const toolNames = listOf(z.string()).transform((entries) =>
  entries.flatMap((entry) => entry.match(/[^\s,(]+(\([^)]*\))?/g) ?? []),
);

const headSchema = z.object({
  name: text.optional(),
  tools: toolNames.optional(),
  disallowedTools: toolNames.optional(),
  model: text.optional(),
  effort: effortSchema.optional().catch(undefined),
});

/** Reads an agent definition in Claude Code's format: YAML front matter, then instructions. */
export async function readAgentTypeFile(file: string): Promise<AgentTypeFile> {
  const fileName = basename(file, '.md');
  try {
    const content = await readTextFile(file, MAX_BYTES);
    const { head, body } = splitFrontMatter(content.replace(/\r\n?/g, '\n'));
    const entries = (head.match(USED_ENTRY) ?? []).join('\n');
    const { name = fileName, tools, ...settings } = (await parseYaml(entries, file, headSchema)).value;
    const type = {
      ...settings,
      name,
      tools: tools?.includes('*') ? undefined : tools,
      instructions: body.trim(),
    };
    return { name, load: () => type };
  } catch (cause) {
    const load = (): never => {
      throw new TasukiError('invalid_config', `not a valid agent type: ${messageOf(cause)}`, {
        location: { file },
        cause,
      });
    };
    return { name: fileName, load };
  }
}
