import type { Checkpoint } from '@tasuki/run-contracts';
import * as z from 'zod';

const stateSchema = z.object({
  /** Pull requests up to this number were over before the run began. */
  after: z.number(),
  /** The branch that a new pull request asks to be merged into. */
  base: z.string(),
  /** The commit of the remote's branch that the work goes on from. */
  head: z.string().optional(),
  /** The other commits that the work holds, and that its commit must have as ancestors. */
  tips: z.array(z.string()),
  /** The work is the task's own, and no answer to what has happened on its pull request. */
  isWhole: z.boolean(),
  /** The ids of the comments that it answers. */
  answers: z.array(z.string()),
  /** What else it is about. */
  about: z.array(z.enum(['ci', 'base'])),
  /** The tree that it began with. */
  found: z.string().optional(),
  /** That tree only has to pass the gates, and need not be pushed. */
  isTrial: z.boolean().optional(),
  /** The commit that it has pushed, or was about to. */
  pushed: z.string().optional(),
});
/** What one run of a task knows of its pull request. */
export type LanderState = z.infer<typeof stateSchema>;

/** Nothing until the run has found where it starts. */
export function landerStateOf({
  land,
  landerState,
}: Pick<Checkpoint, 'land' | 'landerState'>): LanderState | undefined {
  return land === 'pr' ? stateSchema.optional().parse(landerState) : undefined;
}
