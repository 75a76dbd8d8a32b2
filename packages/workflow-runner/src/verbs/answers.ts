import type { IssuedRecord, JournalRecord, JsonValue, Question } from '@tasuki/run-contracts';
import type { WorkflowFolder } from '@tasuki/run-store';
import { readStored, writeAtomically, type StoredFormat } from '@tasuki/run-system';
import * as z from 'zod';
import { foldJournal } from '../replay/history.ts';
import { compileAnswerSchema } from './answer-schema.ts';

// An answer is a file of its own, because it may come while another process is writing the journal.

export interface AskedCall {
  issued: IssuedRecord;
  question: Question;
}

const FORMAT: StoredFormat<{ answer: JsonValue }> = {
  name: 'stored answer',
  version: 1,
  schema: z.object({ version: z.literal(1), answer: z.custom<JsonValue>((value) => value !== undefined) }),
  remedy: 'Delete the file, and answer the question again.',
};

export function readAnswer(folder: WorkflowFolder, issued: IssuedRecord): { value: JsonValue } | undefined {
  const stored = readStored(FORMAT, fileOf(folder, issued));
  return stored && { value: stored.answer };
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
