import { readFileSync } from 'node:fs';
import { TasukiError, type JournalRecord, type JsonValue, type Question } from '@tasuki/run-contracts';
import type { IssuedRecord } from '@tasuki/run-contracts/internal';
import type { WorkflowFolder } from '@tasuki/run-store/internal';
import { writeAtomically } from '@tasuki/run-system';
import { parseJsonAs, unlessMissing } from '@tasuki/run-system/internal';
import * as z from 'zod';
import { foldJournal } from '../replay/history.ts';
import { compileAnswerSchema } from './answer-schema.ts';

// An answer is a file of its own, because it may come while another process is writing the journal.

export interface AskedCall {
  issued: IssuedRecord;
  question: Question;
}

const storedSchema = z.object({ version: z.literal(1), answer: z.custom<JsonValue>() });

export function readAnswer(folder: WorkflowFolder, issued: IssuedRecord): { value: JsonValue } | undefined {
  const file = fileOf(folder, issued);
  const text = unlessMissing(() => readFileSync(file, 'utf8'));
  if (text === undefined) return undefined;
  const stored = parseJsonAs(storedSchema, text);
  if (stored) return { value: stored.answer };
  throw new TasukiError('damaged_record', 'not a stored answer', {
    location: { file },
    hint: 'Delete the file, and answer the question again.',
  });
}

/** Stores an answer that fits the question, or else says what is wrong with it. */
export async function offerAnswer(
  folder: WorkflowFolder,
  { issued, question }: AskedCall,
  answer: JsonValue,
): Promise<string | undefined> {
  const compiled = await compileAnswerSchema(question.schema);
  const fitted = 'fit' in compiled ? compiled.fit(answer) : compiled;
  if ('problem' in fitted) return fitted.problem;
  await writeAtomically(fileOf(folder, issued), `${JSON.stringify({ version: 1, answer: fitted.value })}\n`);
  return undefined;
}

/** What the last attempt asked and has not been told. A script that has ended waits for nothing. */
export function openQuestions(folder: WorkflowFolder, records: readonly JournalRecord[]): AskedCall[] {
  const last = records.at(-1);
  if (last?.type === 'ended' && last.scriptEnded) return [];
  const { calls, attempts } = foldJournal(records);
  return [...calls.values()].flatMap(({ issued, question, settled, positions }) =>
    question && !settled && positions.has(attempts.length) && !readAnswer(folder, issued)
      ? { issued, question }
      : [],
  );
}

function fileOf(folder: WorkflowFolder, { content, options }: IssuedRecord): string {
  return folder.answerOf(`${content}.${options.slice(0, 8)}`);
}
