import type { Command } from 'commander';
import type { Perform } from '../session.ts';
import { withExamples } from './help.ts';
import { addProjectFlag } from './run-flags.ts';

export function addSetUpCommands(program: Command, perform: Perform): void {
  withExamples(program.command('init'), 'init')
    .description('write a config and an example task, and try the checks once; overwrite nothing')
    .option('--no-base-check', 'do not try the set-up and the checks')
    .option('--json', 'print one JSON value')
    .action((flags: { baseCheck: boolean; json?: boolean }) =>
      perform(async (session) => (await import('../actions/set-up/init.ts')).init(session, flags)),
    );

  withExamples(addProjectFlag(program.command('doctor')), 'doctor')
    .description('check git, agents, config and leftovers, and say how to mend each')
    .option('--json', 'print one JSON value')
    .action((flags: { project?: string; json?: boolean }) =>
      perform(async (session) => (await import('../actions/set-up/doctor.ts')).doctor(session, flags)),
    );
}
