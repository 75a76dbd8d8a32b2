import type { GateContext } from '@tasuki/run-contracts';
import * as z from 'zod';
import { validationsOf } from '../records/documents/evidence-files.ts';
import { changedFiles } from '../workspaces/changes.ts';
import { REPORT_SCHEMAS } from './parse-report.ts';

const MAX_LISTED_FILES = 1_000;

/** `problem` is what was wrong with the reporter's last answer. */
export function reporterPrompt(context: GateContext, problem: string | undefined): string {
  const { task, records, wording } = context;
  const checkpoint = context.checkpoint();
  const { mode = 'edit' } = task;
  const facts = {
    task_id: task.id,
    changes: changedFiles(checkpoint, records)
      .slice(0, MAX_LISTED_FILES)
      .map((path) => ({ path })),
    validations: validationsOf(task, checkpoint),
    target_coverage: checkpoint.evidence?.targetCoverage,
    final_message: checkpoint.evidence?.finalMessage,
  };
  const tagged = (name: string, text: string, attributes = ''): string =>
    `<${wording.tagPrefix}_${name}${attributes}>\n${text}\n</${wording.tagPrefix}_${name}>`;
  return [
    'Another agent has carried out the plan below. Write the report on its work, from the evidence. ' +
      'Change no file, and claim nothing that the evidence or the files do not show. ' +
      'Answer with one JSON object that fits the schema, and with nothing else.',
    tagged('plan', task.prompt.trim()),
    tagged('executor_evidence', JSON.stringify(facts, null, 2)),
    tagged('reporter_output_schema', JSON.stringify(z.toJSONSchema(REPORT_SCHEMAS[mode])), ` mode="${mode}"`),
    ...(problem ? [`Your last answer was refused: ${problem}`] : []),
  ].join('\n\n');
}
