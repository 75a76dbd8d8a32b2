import type { Command } from 'commander';
import type { Perform } from '../session.ts';
import { withExamples } from './help.ts';

export function addRunsCommands(program: Command, perform: Perform): void {
  const runs = program.command('runs').description('look at past and present runs');

  withExamples(runs.command('list'), 'runs list')
    .description('list the project’s runs, newest first')
    .option('--json', 'print one JSON value')
    .action((flags: { json?: boolean }) =>
      perform(async (session) => (await import('../actions/list-runs.ts')).listRuns(session, flags)),
    );
}
