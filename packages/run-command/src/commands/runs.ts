import type { Command } from 'commander';
import type { AnswerFlags } from '../actions/runs/answer-run.ts';
import type { PruneFlags } from '../actions/runs/prune-runs.ts';
import type { LogFlags } from '../actions/runs/show-logs.ts';
import type { Perform } from '../session.ts';
import { withExamples } from './help.ts';
import { wholeNumber } from './parsers.ts';

export function addRunsCommands(program: Command, perform: Perform): void {
  const runs = program.command('runs').description('look at past and present runs');

  withExamples(runs.command('list'), 'runs list')
    .description('list the project’s runs, newest first')
    .option('--json', 'print one JSON value')
    .action((flags: { json?: boolean }) =>
      perform(async (session) => (await import('../actions/runs/list-runs.ts')).list(session, flags)),
    );

  withExamples(runs.command('show'), 'runs show', 'runs show wf_1a2b3c4d-5e6', 'runs show faq --json')
    .description('show what a run did, what it cost and what it needs')
    .argument('[run-id]', 'as "tasuki runs list" shows it, or a task’s id (default: the newest)')
    .option('--json', 'print one JSON value')
    .action((runId: string | undefined, flags: { json?: boolean }) =>
      perform(async (session) => (await import('../actions/runs/show-run.ts')).show(session, runId, flags)),
    );

  withExamples(
    runs.command('logs'),
    'runs logs --follow',
    'runs logs wf_1a2b3c4d-5e6 3',
    'runs logs faq executor',
  )
    .description('print the output of a run’s agents and checks')
    .argument('[run-id]', 'as "tasuki runs list" shows it, or a task’s id (default: the newest)')
    .argument('[log]', 'only this call, by number or label, or this stage')
    .option('-f, --follow', 'go on printing until the run ends')
    .action((runId: string | undefined, only: string | undefined, flags: LogFlags) =>
      perform(async (session) =>
        (await import('../actions/runs/show-logs.ts')).showLogs(session, runId, { ...flags, only }),
      ),
    );

  withExamples(
    runs.command('prune'),
    'runs prune --dry-run',
    'runs prune --older-than 7',
    'runs prune wf_1a2b3c4d-5e6',
  )
    .description('remove the records and logs of completed runs; never work that has not landed')
    .argument('[run-ids...]', 'only these, even if they could be resumed')
    .option('--older-than <days>', 'only runs that ended at least so long ago', wholeNumber(100_000))
    .option('--dry-run', 'show what would go; remove nothing')
    .option('--json', 'print one JSON value')
    .action((runIds: string[], flags: PruneFlags) =>
      perform(async (session) =>
        (await import('../actions/runs/prune-runs.ts')).prune(session, runIds, flags),
      ),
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
        (await import('../actions/runs/answer-run.ts')).answerRun(session, runId, answer, flags),
      ),
    );

  withExamples(runs.command('cancel'), 'runs cancel wf_1a2b3c4d-5e6')
    .description('stop a run, in whichever process has it; it can be resumed')
    .argument('<run-id>', 'as "tasuki runs list" shows it, or a task’s id')
    .option('--json', 'print one JSON value')
    .action((runId: string, flags: { json?: boolean }) =>
      perform(async (session) =>
        (await import('../actions/runs/cancel-run.ts')).cancel(session, runId, flags),
      ),
    );
}
