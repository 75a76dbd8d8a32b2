import type { Command } from 'commander';
import type { Perform } from '../session.ts';
import { withExamples } from './help.ts';
import { wholeNumber } from './parsers.ts';

export function addUiCommand(program: Command, perform: Perform): void {
  withExamples(program.command('ui'), 'ui', 'ui --port 4400')
    .description('watch and steer runs, tasks and the register on a local page')
    .option('--port <number>', 'the port on 127.0.0.1 (default: a free one)', wholeNumber(65_535))
    .action((flags: { port?: number }) =>
      perform(async (session) => (await import('../actions/hosts/ui.ts')).ui(session, flags)),
    );
}
