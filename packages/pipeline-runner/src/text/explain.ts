import type { BlockReason } from '@tasuki/run-contracts';
import { failingLinesOf } from '@tasuki/run-system';

const QUOTED_OUTPUT = 1_500;

/** The reason with the failing lines of any output, for whoever reads only the reason. */
export function explain({ cause, reason, detail }: BlockReason): string {
  return detail && cause !== 'protected' ? `${reason}\n${failingLinesOf(detail, QUOTED_OUTPUT)}` : reason;
}
