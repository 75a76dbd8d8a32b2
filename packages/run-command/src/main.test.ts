import type { Command } from 'commander';
import { expect, test } from 'vitest';
import { createProgram } from './main.ts';

function treeOf(command: Command, path: string[] = []): { path: string[]; command: Command }[] {
  return [{ path, command }, ...command.commands.flatMap((child) => treeOf(child, [...path, child.name()]))];
}

/** A program that prints into `output`, and runs no action. */
function quietProgram() {
  const output: string[] = [];
  const program = createProgram('0.0.0', () => {});
  const write = (text: string) => void output.push(text);
  for (const { command } of treeOf(program)) command.configureOutput({ writeOut: write, writeErr: write });
  const say = (...words: string[]) => {
    expect(() => program.parse(words, { from: 'user' })).toThrow();
    return output.join('');
  };
  return { program, say };
}

test.each(treeOf(quietProgram().program).map(({ path }) => path.join(' ')))(
  'tasuki %s --help has examples of that command, which parse',
  (name) => {
    const help = quietProgram().say(...name.split(' ').filter(Boolean), '--help');
    const examples = help.split('Examples:\n')[1]?.trim().split(/\n\s*/) ?? [];
    expect(examples.length).toBeGreaterThan(0);
    for (const example of examples) {
      expect(example).toMatch(new RegExp(`^tasuki ${name}`));
      const words = example.match(/"[^"]*"|'[^']*'|\S+/g)!.slice(1);
      quietProgram().program.parse(words, { from: 'user' });
    }
  },
);

test.each([
  ['doctr', 'doctor'],
  ['runs prun', 'prune'],
  ['workflow run x --concurency 2', '--concurrency'],
])('tasuki %s suggests %s', (typed, meant) => {
  expect(quietProgram().say(...typed.split(' '))).toContain(`Did you mean ${meant}?`);
});
