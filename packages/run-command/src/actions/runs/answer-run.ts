import { answerQuestion } from '@tasuki/operations';
import { exitCodes } from '@tasuki/run-contracts';
import { commandLine } from '../../render/text.ts';
import type { Session } from '../../session.ts';
import { resume } from '../workflows/run-workflow.ts';

export interface AnswerFlags {
  question?: string;
  resume: boolean;
  json?: boolean;
}

export async function answerRun(
  session: Session,
  runId: string,
  answer: string,
  flags: AnswerFlags,
): Promise<number> {
  const { cwd, invocation } = session;
  const { json } = flags;
  const { question, open, status } = await answerQuestion(runId, answer, { cwd, questionId: flags.question });
  // A run in any other state has taken the answer up, or was stopped for a reason of its own.
  if (flags.resume && status === 'paused') return resume(session, runId, { json });

  const next =
    status === 'running'
      ? 'The run takes it up.'
      : `To go on: ${commandLine([...invocation, 'workflow', 'resume', runId])}`;
  session.print(
    json
      ? JSON.stringify({ runId, status, answered: question.id, questions: open })
      : `Answered ${question.id}. ${next}`,
  );
  return exitCodes.completed;
}
