import * as z from 'zod';
import type { Verdict } from '../verdict.ts';
import type { Change, StepContext } from './step-context.ts';

/**
 * Takes work that has passed the gates to where it belongs, and passes once it is there. The target does not move:
 * the work then stays on the task's branch, in review, and dependants start from there.
 */
export interface Lander<State = unknown, Context = StepContext> {
  /** The value of `land` that chooses it. */
  id: string;
  /** Of what it saves for a later attempt. */
  state?: z.ZodType<State>;
  /** Must be able to run again after a kill, and then do nothing twice. */
  advance(change: Change, saved: State | undefined, context: Context & SavesState<State>): Promise<Verdict>;
}

export interface SavesState<State = unknown> {
  /** Resolves once the state is on disk. Call it before an effect that must not happen twice. */
  readonly recordIntent: (state: State) => Promise<void>;
}
