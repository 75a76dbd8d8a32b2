import { restoreWork } from '@tasuki/repo-integration';
import * as z from 'zod';
import { acceptWork } from './accept-work.ts';
import { callAgent } from './call-agent.ts';
import { changedFiles } from './changes.ts';
import { validationsOf } from './records/evidence-files.ts';
import { parseReport, REPORT_SCHEMAS } from './parse-report.ts';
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
    const parsed = parseReport(run.pipeline.mask(reply.text), run.task.mode);
    if (parsed.report) {
      await run.save({ report: parsed.report });
      for (const space of run.unmerged) await restoreWork(space);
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

function reporterPrompt(run: TaskRun, problem: string | undefined): string {
  const { task, checkpoint } = run;
  const [{ evidence }, { mode = 'edit' }] = [checkpoint, task];
  const facts = {
    task_id: task.id,
    changes: changedFiles(run)
      .slice(0, MAX_LISTED_FILES)
      .map((path) => ({ path })),
    validations: validationsOf(run, checkpoint),
    target_coverage: evidence?.targetCoverage,
    final_message: evidence?.finalMessage,
  };
  return [
    'Another agent has carried out the plan below. Write the report on its work, from the evidence. ' +
      'Change no file, and claim nothing that the evidence or the files do not show. ' +
      'Answer with one JSON object that fits the schema, and with nothing else.',
    `<specdojo_plan>\n${task.prompt.trim()}\n</specdojo_plan>`,
    `<specdojo_executor_evidence>\n${JSON.stringify(facts, null, 2)}\n</specdojo_executor_evidence>`,
    `<specdojo_reporter_output_schema mode="${mode}">\n${JSON.stringify(z.toJSONSchema(REPORT_SCHEMAS[mode]))}\n</specdojo_reporter_output_schema>`,
    ...(problem ? [`Your last answer was refused: ${problem}`] : []),
  ].join('\n\n');
}
