import type { Command } from 'commander';
import type { TaskFlags } from '../actions/tasks/run-tasks.ts';
import type { Perform } from '../session.ts';
import { withExamples } from './help.ts';
import { commaList, repeated, wholeNumber } from './parsers.ts';
import { addTaskRunFlags } from './run-flags.ts';

export function addTaskCommand(program: Command, perform: Perform): void {
  withExamples(
    addTaskRunFlags(program.command('task')),
    'task "Add a --verbose flag, with a test"',
    'task "Mend the typos" --paths README.md,docs',
  )
    .description('run one task: worktree, agent, checks, merge')
    .argument('<prompt>', 'what to do, or - to read it from standard input')
    .option('--title <text>', 'the commit subject (default: the prompt’s first line)')
    .option('--paths <list>', 'the files, folders or globs that it may change', commaList)
    .option('--changes <rule>', 'optional, if it is done even when nothing changes (default: required)')
    .option('--accept <text>', 'what must be true when it is done; can be repeated', repeated)
    .option('--review <agent>', 'the agent that reviews it (default: the config’s)')
    .option('--no-review', 'let no agent review it')
    .option('--attempts <n>', 'run this many agents side by side, and land the work of one', wholeNumber(10))
    .action((prompt: string, flags: TaskFlags) =>
      perform(async (session) =>
        (await import('../actions/tasks/run-tasks.ts')).runOneOff(session, prompt, flags),
      ),
    );
}
