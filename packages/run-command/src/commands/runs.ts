import type { Command } from 'commander';
import type { AnswerFlags } from '../actions/answer-run.ts';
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

  withExamples(
    runs.command('answer'),
    'runs answer wf_1a2b3c4d-5e6 yes',
    `runs answer wf_1a2b3c4d-5e6 '{"port":8080}' --question settings`,
  )
    .description('answer a workflow’s question, and go on with the run')
    .argument('<run-id>', 'as "tasuki runs list" shows it')
    .argument('<answer>', 'text, or JSON if the question has a schema')
    .option('--question <id>', 'which question, if several are open')
    .option('--no-resume', 'only record the answer')
    .option('--json', 'print one JSON value')
    .action((runId: string, answer: string, flags: AnswerFlags) =>
      perform(async (session) =>
        (await import('../actions/answer-run.ts')).answerRun(session, runId, answer, flags),
      ),
    );

  withExamples(runs.command('cancel'), 'runs cancel wf_1a2b3c4d-5e6')
    .description('stop a run, in whichever process has it; it can be resumed')
    .argument('<run-id>', 'as "tasuki runs list" shows it, or a task’s id')
    .option('--json', 'print one JSON value')
    .action((runId: string, flags: { json?: boolean }) =>
      perform(async (session) => (await import('../actions/cancel-run.ts')).cancelRun(session, runId, flags)),
    );
}
