import { Option, type Command } from 'commander';
import { dollars, permissions, wholeNumber } from './parsers.ts';

/** The flags of every command that runs tasks. */
export function addTaskRunFlags(command: Command): Command {
  return command
    .option('--agent <name>', 'the executor: api, claude, codex, or an agent of the config')
    .option('--reporter-by <name>', 'the agent that writes the result')
    .option('--model <model>', 'the executor’s model')
    .option('--allow <list>', 'what the executor may do besides editing: shell, web', permissions)
    .option('--max-cost <usd>', 'start no more agents once this run has cost so much', dollars)
    .option('--until <time>', 'start no task after this time, such as 07:00 or 8h')
    .option('--no-wait', 'defer a task at a usage limit, with exit code 75')
    .option('--no-base-check', 'do not try the checks on the base first')
    .option('--dry-run', 'show what would run; write nothing')
    .option('--json', 'print one JSON value');
}

/** The further flags of commands that run many tasks, under the project's run lock. */
export function addFleetFlags(command: Command): Command {
  return addTaskRunFlags(command)
    .option('--parallel <n>', 'tasks at work at once (default: 1)', wholeNumber(1_000))
    .option('--by <name>', 'the executor of a task that --task names')
    .option('--executor-by <name>', 'the same as --agent')
    .option(
      '--max-failures <n>',
      'stop after so many blocked tasks in a row (default: 3)',
      wholeNumber(100_000),
    )
    .addOption(
      new Option('--if-busy <policy>', 'when another run holds the lock')
        .choices(['fail', 'skip', 'wait'])
        .default('fail'),
    );
}
