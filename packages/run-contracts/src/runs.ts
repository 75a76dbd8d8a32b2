import * as z from 'zod';

export const runStatusSchema = z.enum([
  'completed',
  'completed_with_failures',
  'failed',
  'paused',
  'cancelled',
]);
export type RunStatus = z.infer<typeof runStatusSchema>;

export const exitCodes: Readonly<Record<RunStatus, number>> = {
  completed: 0,
  completed_with_failures: 3,
  failed: 1,
  paused: 75,
  cancelled: 130,
};
