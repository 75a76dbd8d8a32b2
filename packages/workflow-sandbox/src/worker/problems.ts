import type { Problem } from '@tasuki/run-contracts';
import { CLOCK_HINT, describeClockBan } from '../clock-ban.ts';
import { MAX_MESSAGE_LENGTH, MEGABYTE, type Limits } from '../limits.ts';
import type { Thrown } from '../protocol.ts';

export const OVERSIZED_MESSAGE: Problem = {
  message: `The script passed on a prompt or result of more than ${MAX_MESSAGE_LENGTH / MEGABYTE} MB.`,
  hint: 'Pass on less text, or let agents exchange it through files.',
};

/** Puts what ended a script into words for its author. */
export function explainThrown({ name, message }: Thrown, { memoryBytes }: Limits): Problem {
  if (name === 'InternalError' && message.startsWith('out of memory')) {
    return {
      message: `The script needed more than ${memoryBytes / MEGABYTE} MB of memory.`,
      hint: 'Look for an array or a string that grows without end.',
    };
  }
  return { message: name === 'Error' ? message : `${name}: ${message}`, hint: hintFor(message) };
}

function hintFor(message: string): string | undefined {
  if (message.endsWith(describeClockBan(''))) return CLOCK_HINT;
  if (message === 'Maximum call stack size exceeded')
    return 'Look for recursion that never ends, or use a loop.';
  return undefined;
}
