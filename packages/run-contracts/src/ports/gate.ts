import type { Verdict } from '../verdict.ts';
import type { RecordKeeper } from './record-keeper.ts';
import type { Change, StepContext } from './step-context.ts';

/** Judges a task's work. Work lands only once every gate has passed the very trees that land. */
export interface Gate<Context = GateContext> {
  /** One with the id of a built-in gate takes its place. */
  id: string;
  /** Judges the files before they are committed, so before any hook sees them. Its pass is not remembered. */
  beforeCommit?: boolean;
  /** Its rewrites of the task's files, as a formatter's, become part of the work. Default: all that it writes is dropped. */
  mayRewrite?: boolean;
  /** Default: it always applies. */
  applies?(context: Context): boolean;
  /** A pass is remembered for as long as this and the trees stay the same. */
  fingerprint?(context: Context): string;
  /** Must be able to run again after a kill. */
  judge(change: Change, context: Context): Promise<Verdict>;
}

export interface GateContext extends StepContext {
  readonly records: RecordKeeper;
}
