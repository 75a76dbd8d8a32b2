import * as z from 'zod';
import { TasukiError } from './errors.ts';

/** Where calls go when they do not run on this machine. */
export const placementSchema = z.object({
  on: z.literal('temporal'),
  queue: z.string().min(1),
  /** The git remote that the code travels through. */
  remote: z.string().min(1),
});
export type Placement = z.infer<typeof placementSchema>;

/** A call's latest launch on the workers. While it is `open`, its result has not been taken. */
export const launchRecordSchema = z.object({ launch: z.int().min(1), open: z.boolean() });
export type LaunchRecord = z.infer<typeof launchRecordSchema>;

export interface PlacementChoice extends Partial<Omit<Placement, 'on'>> {
  on?: 'local' | Placement['on'];
}

const DEFAULT_PLACEMENT: Placement = { on: 'temporal', queue: 'tasuki', remote: 'origin' };

/** Nothing for a run on this machine. What the choice leaves out is as it was `earlier`. */
export function placementOf(choice: PlacementChoice, earlier?: Placement): Placement | undefined {
  const { on = earlier?.on, queue, remote } = choice;
  if (on === 'temporal') return withDefaults(choice, earlier);
  if (on === 'local' || (queue ?? remote) === undefined) return undefined;
  throw new TasukiError('invalid_input', '--queue and --remote are for a run on workers', {
    hint: 'Add --on temporal.',
  });
}

export function withDefaults({ queue, remote }: PlacementChoice, base = DEFAULT_PLACEMENT): Placement {
  return { on: base.on, queue: queue ?? base.queue, remote: remote ?? base.remote };
}
