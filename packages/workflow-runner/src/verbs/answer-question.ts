import { TasukiError, type JsonValue, type Question } from '@tasuki/run-contracts';
import { readJournal } from '@tasuki/run-store';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { findRun } from '../attempt/plan.ts';
import { offerAnswer, openQuestions, type AskedCall } from './answers.ts';

const LONGEST_QUOTE = 100;

/**
 * Records the answer to a run's open question, and gives that question and those still open. A run
 * that is going takes it up by itself, and a parked one when it is resumed. Text is read as the
 * type that the schema asks for. Rejects with a `TasukiError` if it does not fit.
 */
export async function answerQuestion(
  runId: string,
  answer: JsonValue,
  options: { cwd?: string; questionId?: string } = {},
): Promise<{ question: Question; open: Question[] }> {
  refuseUnknownOptions('answerQuestion', options, { cwd: true, questionId: true });
  const { cwd, questionId } = options;
  const folder = findRun(runId, { cwd });
  const open = openQuestions(folder, readJournal(folder.journal).records);
  const asked = choose(runId, open, questionId);
  const { question } = asked;
  const problem = await offerAnswer(folder, asked, answer);
  if (problem !== undefined) {
    const wanted =
      question.schema === undefined ? 'text' : `an answer that fits ${JSON.stringify(question.schema)}`;
    throw new TasukiError('invalid_input', problem, { hint: `The question is still open. Give ${wanted}.` });
  }
  return { question, open: open.filter((other) => other !== asked).map((other) => other.question) };
}

function choose(runId: string, open: AskedCall[], questionId: string | undefined): AskedCall {
  const [match, another] = open.filter(({ question }) => question.id === (questionId ?? question.id));
  if (match && !another) return match;
  if (open.length === 0) {
    throw new TasukiError('invalid_input', `run ${runId} has no open question`, {
      hint: 'If it is parked and has its answers, resume it.',
    });
  }
  const list = open.map(({ question: { id, question } }) => `${id} (${question.slice(0, LONGEST_QUOTE)})`);
  const message = match
    ? `run ${runId} has ${open.length} open questions`
    : `run ${runId} has no open question "${questionId}"`;
  throw new TasukiError('invalid_input', message, {
    hint: `Name the question by its id: ${list.join(', ')}.`,
  });
}
