import type { AgentResult } from '@tasuki/run-contracts';
import { isTooDeep } from '@tasuki/run-system';
import type { AnswerSchema } from './answer-schema.ts';
import { failure, MAX_ANSWER_LENGTH, type Reply } from '../backends/backend.ts';

export interface CheckedReply {
  /** What the call comes to if there is no repair. */
  result: AgentResult;
  repair?: { problem: string; request: string };
}

export function checkReply({ text, structured }: Reply, schema?: AnswerSchema): CheckedReply {
  if (!schema) return checkText(text);
  const checked =
    structured === undefined ? { problem: 'no structured answer was given' } : schema.check(structured);
  if ('value' in checked) return { result: { status: 'answered', value: checked.value } };
  const { problem } = checked;
  const message = `The answer does not match its schema: ${problem}`;
  const raw = keepEnd(structured === undefined || isTooDeep(structured) ? text : JSON.stringify(structured));
  return {
    result: { ...failure('invalid_output', message), raw },
    repair: { problem, request: `${message}. Give the corrected structured answer. Do not redo the work.` },
  };
}

function checkText(text: string): CheckedReply {
  const result: AgentResult = { status: 'answered', value: keepEnd(text) };
  if (text !== '') return { result };
  const request = 'Your answer was empty. Give your final answer as text. Do not redo the work.';
  return { result, repair: { problem: 'the answer was empty', request } };
}

function keepEnd(text: string): string {
  if (text.length <= MAX_ANSWER_LENGTH) return text;
  return `[cut: the answer passed ${MAX_ANSWER_LENGTH / 2 ** 20} MB, and this is its end]\n${text.slice(-MAX_ANSWER_LENGTH)}`;
}
