import type { JsonValue, Question } from '@tasuki/run-contracts';
import { describeWorkflowRun, type WorkflowFolder } from '@tasuki/run-store';
import { refuseUnknownOptions } from '@tasuki/run-system';
import {
  answerQuestion as recordAnswer,
  findRun,
  inspectRun,
  type RunInspection,
} from '@tasuki/workflow-runner';
import { PLACE_KEYS, type Place } from '../project/options.ts';

export interface AnswerOptions extends Place {
  /** Needed when several questions are open. */
  questionId?: string;
}

export interface AnswerReport {
  question: Question;
  /** Those that are still open. */
  open: Question[];
  /** The run's. One that is `running` takes the answer up, and any other does when it is resumed. */
  status: RunInspection['status'];
}

/** Where a workflow run keeps its records, for a host that follows them as they grow. Throws `not_found`. */
export function findWorkflowRun(runId: string, options: Place = {}): WorkflowFolder {
  refuseUnknownOptions('findWorkflowRun', options, PLACE_KEYS);
  return findRun(runId, { cwd: options.cwd });
}

/** A workflow run as its journal shows it: its settings, calls, failures, open questions and result. */
export function inspectWorkflowRun(runId: string, options: Place = {}): RunInspection {
  refuseUnknownOptions('inspectWorkflowRun', options, PLACE_KEYS);
  return inspectRun(runId, { cwd: options.cwd });
}

/** Records the answer to a run's open question. Rejects if it does not fit the question's schema. */
export async function answerQuestion(
  runId: string,
  answer: JsonValue,
  options: AnswerOptions = {},
): Promise<AnswerReport> {
  refuseUnknownOptions('answerQuestion', options, { ...PLACE_KEYS, questionId: true });
  const { cwd, questionId } = options;
  const answered = await recordAnswer(runId, answer, { cwd, questionId });
  return { ...answered, status: describeWorkflowRun(findRun(runId, { cwd })).status };
}
