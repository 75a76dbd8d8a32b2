import type { AgentCall, Permission } from '@tasuki/run-contracts';

export type ToolName = 'Read' | 'Glob' | 'Grep' | 'Edit' | 'Write' | 'Bash' | 'WebSearch' | 'WebFetch';

const TOOLS: readonly { name: ToolName; needs?: Permission }[] = [
  { name: 'Read' },
  { name: 'Glob' },
  { name: 'Grep' },
  { name: 'Edit', needs: 'edit' },
  { name: 'Write', needs: 'edit' },
  { name: 'Bash', needs: 'shell' },
  { name: 'WebSearch', needs: 'web' },
  { name: 'WebFetch', needs: 'web' },
];

/** A rule for part of a tool, such as `Bash(git *)`, errs on the safe side: it grants none and denies all. */
export function permittedTools({
  allow = [],
  agentType,
  disallowedTools = [],
}: Pick<AgentCall, 'allow' | 'agentType' | 'disallowedTools'>): ToolName[] {
  const listed = agentType?.tools ?? ['*'];
  const denied = [...disallowedTools, ...(agentType?.disallowedTools ?? [])].map(
    (rule) => rule.split('(')[0],
  );
  return TOOLS.filter(({ needs }) => needs === undefined || allow.includes(needs))
    .map(({ name }) => name)
    .filter((name) => listed.includes(name) || listed.includes('*'))
    .filter((name) => !denied.includes(name) && !denied.includes('*'));
}
