import type { Verdict } from '../verdict.ts';
import type { RecordKeeper } from './record-keeper.ts';
import type { Change, StepContext } from './step-context.ts';

/**
 * Judges a task's committed work, which lands only once every gate has passed those very trees. What a gate
 * writes in a worktree is dropped. In the user's own checkout it stays.
 */
export interface Gate<Context = GateContext> {
  /** One with the id of a built-in gate takes its place. */
  id: string;
  /**
   * Judges the agent's files before they are committed, so before any hook sees them. It must write none. Its
   * pass is not remembered, and it does not see what a catch-up or a reviewer adds.
   */
  beforeCommit?: boolean;
  /** It writes nothing and costs little, so nothing is restored after it, and its pass is not remembered. */
  readOnly?: boolean;
  /** Default: it always applies. */
  applies?(context: Context): boolean;
  /** A pass is remembered for as long as this and the trees stay the same. */
  fingerprint?(context: Context): string;
  /** Must be able to run again after a kill. Only a gate that comes after the commit can ask for `approval`. */
  judge(change: Change, context: Context): Promise<Verdict>;
}

export interface GateContext extends StepContext {
  readonly records: RecordKeeper;
}
