import type { Command } from 'commander';
import type { WorkerFlags } from '../actions/hosts/worker.ts';
import type { Perform } from '../session.ts';
import { withExamples } from './help.ts';
import { permissions, wholeNumber } from './parsers.ts';
import { addDefaultsFlag, addProjectFlag, addQueueFlags } from './run-flags.ts';

export function addWorkerCommand(program: Command, perform: Perform): void {
  const worker = addQueueFlags(program.command('worker'))
    .description('take agent calls and checks from runs that are --on temporal')
    .option('--concurrency <n>', 'agents and rounds of checks at once (default: 4)', wholeNumber(1_000))
    .option('--allow <list>', 'what agents may do here beyond the config: edit, shell, web', permissions);
  withExamples(
    addDefaultsFlag(addProjectFlag(worker)),
    'worker',
    'worker --queue shop --concurrency 16',
  ).action((flags: WorkerFlags) =>
    perform(async (session) => (await import('../actions/hosts/worker.ts')).worker(session, flags)),
  );
}
