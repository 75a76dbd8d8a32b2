import { parseJsonAs } from '@tasuki/run-system';
import type * as z from 'zod';
import { MAX_ANSWER_LENGTH, type Assignment, type Session, type SessionEnd } from './backend.ts';
import { combine, noTokens, type ReportedUsage } from '../cost/usage.ts';

export interface Turn {
  message: string;
  /** The program's session to go on with. */
  resume?: string;
  signal: AbortSignal;
}

export interface TurnReport {
  end: SessionEnd;
  sessionId?: string;
  /** Whether the model answered at least once. */
  progressed: boolean;
  /** Over the whole session, as both programs count. */
  total?: ReportedUsage;
  /** What is known of this turn alone, for when the program gave no total. */
  partial?: ReportedUsage;
}

const GO_ON = 'You were interrupted. Go on with the task from where you stopped.';
const LONGEST_EVENT = 4 * MAX_ANSWER_LENGTH;

/** A session that a program keeps for itself, and that each `run` takes up again. */
export function resumableSession(
  { prompt, observer }: Assignment,
  runTurn: (request: Turn) => Promise<TurnReport>,
): Session {
  let message = prompt;
  let resume: string | undefined;
  let counted = noTokens;
  return {
    run: async (signal) => {
      const { end, sessionId, progressed, total, partial } = await runTurn({ message, resume, signal });
      const reported = total ? combine(total, counted, -1) : partial;
      // A program that fails early may report a total of nothing for a session that has cost more.
      if (reported && reported.input >= 0) observer.spent(reported);
      // Until the model has answered there is nothing to keep, and the same message is sent again.
      if (progressed && sessionId) [resume, message] = [sessionId, GO_ON];
      if (resume && total && total.input >= counted.input) counted = total;
      return end;
    },
    tell: (text) => {
      message = text;
    },
  };
}

/** Reads JSON lines in flat memory. Lines of any other shape, and endless ones, are passed over. */
export function eventReader<Event>(
  schema: z.ZodType<Event>,
  onEvent: (event: Event) => void,
): (text: string) => void {
  let line = '';
  return (text) => {
    for (const [index, piece] of text.split('\n').entries()) {
      if (index > 0) {
        const event = parseJsonAs(schema, line);
        if (event) onEvent(event);
        line = '';
      }
      if (line.length < LONGEST_EVENT) line += piece;
    }
  };
}
