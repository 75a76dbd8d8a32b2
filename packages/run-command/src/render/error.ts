import { describeProblem, isTasukiError, toProblem, type Problem } from '@tasuki/run-contracts';
import { asStorageFault } from '@tasuki/run-system';
import type { Session } from '../session.ts';
import { shortPath } from './text.ts';

/** Gives the exit code. Only a bug in Tasuki shows its stack. */
export function reportError(thrown: unknown, session: Session, json: boolean): number {
  const error = asStorageFault(thrown) ?? thrown;
  const problem = toProblem(error);
  const isSystemError = error instanceof Error && 'syscall' in error;
  const code = isTasukiError(error) ? error.code : isSystemError ? 'system' : 'internal';
  session.tell(describeFault('error', problem));
  if (code === 'internal')
    session.tell(`This is a bug in Tasuki.\n${error instanceof Error ? error.stack : ''}`);
  if (json) session.print(JSON.stringify({ status: 'failed', error: { code, ...problem } }));
  return 1;
}

/** The place and the cause on one line, and the next step below. */
export function describeFault(heading: string, { message, hint, location }: Problem): string {
  const cause = describeProblem({
    message,
    location: location && { ...location, file: shortPath(location.file) },
  });
  return `${heading}: ${cause}${hint ? `\n  ${hint}` : ''}`;
}
