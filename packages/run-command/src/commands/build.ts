import type { Command } from 'commander';
import type { IndexFlags, TrackFlags } from '../actions/tasks/build.ts';
import type { Perform } from '../session.ts';
import { withExamples } from './help.ts';
import { addProjectFlag } from './run-flags.ts';

export function addBuildCommands(program: Command, perform: Perform): void {
  const schedule = program.command('schedule').description('make a SpecDojo project’s tracks');
  withExamples(addProjectFlag(schedule.command('build')), 'schedule build --track launch --force')
    .description('write a track, and its gates and milestones, from its strategy and catalogs')
    .requiredOption('--track <name>', 'the track')
    .option('--force', 'replace the track if it exists')
    .option('--dry-run', 'print the track; write nothing')
    .option('--json', 'print one JSON value')
    .action((flags: TrackFlags) =>
      perform(async (session) => (await import('../actions/tasks/build.ts')).writeTrack(session, flags)),
    );

  const index = program.command('index').description('index a SpecDojo project’s documents');
  withExamples(index.command('build'), 'index build')
    .description('note where each document id is, so that plans can refer to [[id]]')
    .option('--root <dir>', 'the folder to search (default: docs)')
    .option('--output <file>', 'the index (default: .specdojo/doc-index.json)')
    .option('--json', 'print one JSON value')
    .action((flags: IndexFlags) =>
      perform(async (session) => (await import('../actions/tasks/build.ts')).writeIndex(session, flags)),
    );
}
