import type { Command } from 'commander';
import type { Perform } from '../session.ts';
import { withExamples } from './help.ts';

export function addDemoCommand(program: Command, perform: Perform): void {
  withExamples(program.command('demo'), 'demo')
    .description('see Tasuki work on a temporary repository, with a scripted agent and no key')
    .action(() => perform(async (session) => (await import('../demo/demo.ts')).demo(session)));
}
