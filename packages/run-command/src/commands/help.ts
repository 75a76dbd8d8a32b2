import type { Command } from 'commander';

const MOST_GROUP_EXAMPLES = 4;
const examplesOf = new WeakMap<Command, readonly string[]>();

export function withExamples(command: Command, ...examples: string[]): Command {
  examplesOf.set(command, examples);
  return command.addHelpText(
    'after',
    `\nExamples:\n${examples.map((example) => `  tasuki ${example}`).join('\n')}`,
  );
}

/** A group of commands shows the first example of each of its first few. */
export function addGroupExamples(group: Command): void {
  group.commands.forEach(addGroupExamples);
  const examples = group.commands.flatMap((command) => examplesOf.get(command)?.[0] ?? []);
  if (examples.length > 0 && !examplesOf.has(group))
    withExamples(group, ...examples.slice(0, MOST_GROUP_EXAMPLES));
}
