import { restoreWork } from '@tasuki/repo-integration';
import { reportSchema } from '@tasuki/run-contracts';
import * as z from 'zod';
import { callAgent } from './call-agent.ts';
import { acceptWork } from './parent-validations.ts';
import { parseReport } from './parse-report.ts';
import { outcomeOf, type StageOutcome } from './stage-outcome.ts';
import type { TaskRun } from './task-run.ts';

const FORMAT_TRIES = 3;
const MAX_LISTED_FILES = 1_000;

/** Has a second agent describe the work. Its words never decide the outcome, and its edits never land. */
export async function runReporter(run: TaskRun): Promise<StageOutcome> {
  const fault = await acceptWork(run);
  if (fault) return fault;
  let problem: string | undefined;
  for (let tries = 0; tries < FORMAT_TRIES; tries++) {
    const reply = await callAgent(run, 'reporter', {
      prompt: reporterPrompt(run, problem),
      candidates: run.task.reporters,
    });
    if (reply.status !== 'answered') return reply;
    const parsed = parseReport(run.pipeline.mask(reply.text));
    if (parsed.report) {
      await run.save({ report: parsed.report });
      await restoreWork(run.space);
      return { status: 'succeeded' };
    }
    problem = parsed.problem;
  }
  return outcomeOf({
    cause: 'agent',
    reason: `reporter output invalid after ${FORMAT_TRIES} format attempts: ${problem}`,
    hint: 'Resuming runs only the reporter again.',
  });
}

function reporterPrompt({ task, checkpoint, space }: TaskRun, problem: string | undefined): string {
  const { evidence, checks } = checkpoint;
  const facts = {
    task_id: task.id,
    changes: space.progress.work?.files.slice(0, MAX_LISTED_FILES).map((path) => ({ path })),
    validations: [
      ...(evidence?.validations ?? []).map((validation) => ({ source: 'executor', ...validation })),
      ...checks.map(({ id, command, passed, summary }) => ({
        source: 'runner',
        id,
        command,
        status: passed ? 'passed' : 'failed',
        summary,
      })),
    ],
    target_coverage: evidence?.targetCoverage,
    final_message: evidence?.finalMessage,
  };
  return [
    'Another agent has carried out the plan below. Write the report on its work, from the evidence. ' +
      'Change no file, and claim nothing that the evidence or the files do not show. ' +
      'Answer with one JSON object that fits the schema, and with nothing else.',
    `<specdojo_plan>\n${task.prompt.trim()}\n</specdojo_plan>`,
    `<specdojo_executor_evidence>\n${JSON.stringify(facts, null, 2)}\n</specdojo_executor_evidence>`,
    `<specdojo_reporter_output_schema mode="edit">\n${JSON.stringify(z.toJSONSchema(reportSchema))}\n</specdojo_reporter_output_schema>`,
    ...(problem ? [`Your last answer was refused: ${problem}`] : []),
  ].join('\n\n');
}
