import type { Command } from 'commander';
import { createProgram } from '../../packages/run-command/src/main.ts';

export const program: Command = createProgram('0.0.0', () => {});

/** The commands below `group` that do something, with their whole names, such as `exec run`. */
export function leavesOf(group: Command, path: string[] = []): { name: string; command: Command }[] {
  if (group.commands.length === 0) return [{ name: path.join(' '), command: group }];
  return group.commands.flatMap((command) => leavesOf(command, [...path, command.name()]));
}
