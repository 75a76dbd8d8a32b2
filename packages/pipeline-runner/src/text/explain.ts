import type { BlockReason } from '@tasuki/run-contracts';
import { clipStart } from './clip.ts';

const QUOTED_OUTPUT = 1_500;

/** The reason with the end of any output, for whoever reads only the reason. */
export function explain({ cause, reason, detail }: BlockReason): string {
  return detail && cause !== 'protected' ? `${reason}\n${clipStart(detail, QUOTED_OUTPUT)}` : reason;
}
