import type { ProcessEnd } from '@tasuki/run-contracts';

export function succeeded(end: ProcessEnd): boolean {
  return end.kind === 'exited' && end.code === 0;
}

/** Completes a sentence that starts with the program's name. */
export function describeEnd(end: ProcessEnd): string {
  switch (end.kind) {
    case 'exited':
      return `exited with code ${end.code}`;
    case 'signalled':
      return `was ended by ${end.signal}`;
    case 'timed_out':
      return 'passed its deadline';
    case 'cancelled':
      return 'was cancelled';
    case 'not_started':
      return `could not start: ${end.message}`;
  }
}
