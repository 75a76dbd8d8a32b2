import * as z from 'zod';
import type { Objection, Verdict } from '../verdict.ts';
import type { Change, StepContext } from './step-context.ts';

/** Takes work that has passed the gates to where it belongs. `State` is what it saves for a later attempt. */
export interface Lander<State = unknown, Context = StepContext> {
  /** The value of `land` that chooses it. */
  id: string;
  /**
   * Whether it moves the target. Then it must itself run the gates on what it will publish. Otherwise they
   * run before it does, the work stays on the task's branch, and dependants start from there.
   */
  merges: boolean;
  state?: z.ZodType<State>;
  /** Must be able to run again after a kill, and then land nothing twice. */
  advance(
    change: Change,
    saved: State | undefined,
    context: Context & LanderTools<State>,
  ): Promise<Landed | Objection>;
}

export interface Landed {
  kind: 'landed';
  commit: string;
}

export interface LanderTools<State = unknown> {
  /** Resolves once the state is on disk. Call it before an effect that must not happen twice. */
  readonly recordIntent: (state: State) => Promise<void>;
  /** Judges the work as it is now, and then asks whether the task is still wanted. */
  readonly runGates: () => Promise<Verdict>;
}
