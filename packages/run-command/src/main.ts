import { Command, CommanderError } from 'commander';
import { addBuildCommands } from './commands/build.ts';
import { addDemoCommand } from './commands/demo.ts';
import { addExecCommands } from './commands/exec.ts';
import { addRegisterCommands } from './commands/register.ts';
import { addHostCommands } from './commands/hosts.ts';
import { addRunsCommands } from './commands/runs.ts';
import { addTaskCommand } from './commands/task.ts';
import { addWorkflowCommands } from './commands/workflow.ts';
import { processSession } from './process-session.ts';
import { reportError } from './render/error.ts';
import type { Action } from './session.ts';

const COMMANDS = [
  addWorkflowCommands,
  addTaskCommand,
  addExecCommands,
  addBuildCommands,
  addRegisterCommands,
  addRunsCommands,
  addHostCommands,
  addDemoCommand,
];

/** Runs the command line and gives the exit code. Each command loads its code only when chosen. */
export async function main(argv: readonly string[], version: string): Promise<number> {
  const program = new Command('tasuki')
    .description('Run fleets of coding agents on a repository.')
    .version(version)
    .option('-C <dir>', 'run as if started in <dir>', (dir, earlier?: string[]) => [...(earlier ?? []), dir])
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();
  let action: Action | undefined;
  for (const add of COMMANDS) add(program, (chosen) => (action = chosen));

  const session = (): ReturnType<typeof processSession> =>
    processSession(program.opts<{ C?: string[] }>().C ?? []);
  try {
    program.parse(argv, { from: 'user' });
    return (await action?.(session())) ?? 0;
  } catch (error) {
    const json = argv.includes('--json');
    if (!(error instanceof CommanderError)) return reportError(error, session(), json);
    // Commander has already printed its help or its complaint.
    if (json && error.exitCode !== 0) {
      session().print(
        JSON.stringify({ status: 'failed', error: { code: 'invalid_input', message: error.message } }),
      );
    }
    return error.exitCode;
  }
}
