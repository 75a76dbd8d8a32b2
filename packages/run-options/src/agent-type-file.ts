import { basename } from 'node:path';
import { messageOf, TasukiError, type AgentType } from '@tasuki/run-contracts';
import { effortSchema } from '@tasuki/run-contracts/internal';
import { readTextFile } from '@tasuki/run-system/internal';
import * as z from 'zod';
import { listOf, text } from './fields.ts';

export interface AgentTypeFile {
  name: string;
  /** A broken file fails only the calls that ask for it. */
  load(): AgentType;
}

const MAX_BYTES = 1024 * 1024;
const FRONT_MATTER = /^\s*---[ \t]*\n(?<head>[^]*?)^---[ \t]*$(?<body>[^]*)/my;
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
    const [content, yaml] = await Promise.all([readTextFile(file, MAX_BYTES), import('yaml')]);
    const source = content.replaceAll('\r\n', '\n');
    const { head = '', body = source } = new RegExp(FRONT_MATTER).exec(source)?.groups ?? {};
    const entries = (head.match(USED_ENTRY) ?? []).join('\n');
    const parsed = headSchema.safeParse(
      yaml.parse(entries, (_key, value) => value ?? undefined, { prettyErrors: false }) ?? {},
    );
    if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
    const { name = fileName, tools, ...settings } = parsed.data;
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
