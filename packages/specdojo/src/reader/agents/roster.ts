import { existsSync } from 'node:fs';
import * as z from 'zod';
import { listOf, numeric, text } from '@tasuki/run-options/yaml';
import type { Layout } from '../config.ts';
import { invalid, readData } from '../files.ts';

export const proficiencySchema = z.enum(['low', 'normal', 'high', 'expert']);
export const stageRoleSchema = z.enum(['executor', 'reporter']);
export type StageRole = z.infer<typeof stageRoleSchema>;

const memberSchema = z.looseObject({
  nickname: text,
  type: z.enum(['human', 'agent']),
  roles: listOf(text).optional(),
  provider: text.optional(),
  command: z.string().optional(),
  capabilities: listOf(text).optional(),
  proficiency: proficiencySchema.optional(),
  priority: numeric(z.number()).optional(),
  mode: z.enum(['edit', 'review', 'report']).optional(),
  stage_role: stageRoleSchema.optional(),
  disabled: z.boolean().optional(),
});
export type Member = z.infer<typeof memberSchema>;

const rosterSchema = z.object({
  version: numeric(z.int()).default(1),
  project_id: text.optional(),
  members: z.array(memberSchema).default([]),
});
export type Roster = z.infer<typeof rosterSchema>;

/** The people, then the agents. Either file may hold either kind. `undefined` if neither exists. */
export function readRoster({ peopleFile, agentsFile }: Layout): Roster | undefined {
  if (peopleFile && !existsSync(peopleFile)) invalid(`members_path not found: ${peopleFile}`);
  const files = [peopleFile, agentsFile]
    .filter((file) => file !== undefined)
    .filter((file) => existsSync(file))
    .map((file) => readData(file, rosterSchema));

  const members = new Map<string, Member>();
  for (const { value, locate } of files) {
    for (const [index, member] of value.members.entries()) {
      if (members.has(member.nickname))
        invalid(
          `duplicate nickname "${member.nickname}"`,
          locate(['members', index]),
          'List each member once.',
        );
      members.set(member.nickname, member);
    }
  }
  return files[0] && { ...files[0].value, members: [...members.values()] };
}
