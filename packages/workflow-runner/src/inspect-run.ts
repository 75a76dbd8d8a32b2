import {
  TasukiError,
  type JsonValue,
  type Problem,
  type Question,
  type Usage,
  type WorkflowSettings,
} from '@tasuki/run-contracts';
import {
  describeWorkflowRun,
  readJournal,
  type WorkflowFolder,
  type WorkflowRunListing,
} from '@tasuki/run-store';
import { readStored, refuseUnknownOptions, type StoredFormat } from '@tasuki/run-system';
import * as z from 'zod';
import { findRun } from './attempt/plan.ts';
import { failureOfThrow, logPathOf, type FailedCall } from './attempt/tally.ts';
import type { WorkflowOptions } from './options.ts';
import { foldJournal, type RecordedCall } from './replay/history.ts';
import { openQuestions } from './verbs/answers.ts';

/** A run as its records show it, whichever process has it. */
export interface RunInspection extends WorkflowRunListing {
  /** The run's own copy, and the file that it came from. */
  script: { file: string; source: string };
  settings: WorkflowSettings;
  /** The `agent()` calls that the last attempt has made so far. */
  calls: { answered: number; failed: number; open: number };
  failures: FailedCall[];
  /** Those that wait for `answerQuestion`, in a run that is going or can go on. */
  questions: Question[];
  /** Over all attempts. */
  usage: Usage;
  /** Why the last attempt failed or paused. */
  problem?: Problem;
  result?: JsonValue;
}

const RESULT: StoredFormat<{ result: JsonValue }> = {
  name: 'run’s result',
  version: 1,
  schema: z.object({ version: z.literal(1), result: z.custom<JsonValue>() }),
  remedy: 'Resume the run, which writes it again from the journal.',
};

export function inspectRun(runId: string, options: Pick<WorkflowOptions, 'cwd'> = {}): RunInspection {
  refuseUnknownOptions('inspectRun', options, { cwd: true });
  const folder = findRun(runId, options);
  // The status is read first, so that a run which shows as ended shows its whole ending.
  const listing = describeWorkflowRun(folder);
  const { records } = readJournal(folder.journal);
  const { attempts, calls, spent } = foldJournal(records);
  const attempt = attempts.at(-1);
  if (!attempt) throw new TasukiError('not_found', `run ${runId} has recorded no start`);

  const made = [...calls.values()].filter(({ positions }) => positions.has(attempts.length));
  const agents = made.filter(({ issued }) => issued.kind === 'agent');
  const open = agents.filter(({ settled }) => !settled).length;
  const failed = agents.filter(({ settled }) => settled?.failure).length;
  const last = records.at(-1);
  const ended = last?.type === 'ended' ? last : undefined;
  const failures = [
    ...made.flatMap((call) => failureOf(call, folder)),
    ...(ended?.throws ?? []).map(failureOfThrow),
  ];
  return {
    ...listing,
    script: { file: attempt.script.file, source: folder.readScript(attempt.script) },
    settings: attempt.settings,
    calls: { answered: agents.length - open - failed, failed, open },
    failures,
    questions: openQuestions(folder, records).map(({ question }) => question),
    usage: spent.usage,
    problem: ended?.problem,
    result: readStored(RESULT, folder.result)?.result,
  };
}

function failureOf({ issued, settled }: RecordedCall, folder: WorkflowFolder): FailedCall[] {
  if (!settled?.failure) return [];
  const { kind, message } = settled.failure;
  return [
    { label: issued.label, phase: issued.phase, kind, message, logPath: logPathOf(folder, issued, settled) },
  ];
}
