import * as z from 'zod';

export type TaskState = 'todo' | 'doing' | 'blocked' | 'done' | 'cancelled';

export const scheduleEventSchema = z.object({
  v: z.literal(1),
  /** UTC, in whole seconds. */
  ts: z.iso.datetime(),
  type: z.enum([
    'claim',
    'note',
    'block',
    'complete',
    'estimate',
    'link',
    'unblock',
    'reopen',
    'release',
    'cancel',
  ]),
  task_id: z.string(),
  by: z.string(),
  msg: z.string(),
  run_id: z.string().optional(),
  refs: z.record(z.string(), z.string()).optional(),
  meta: z.record(z.string(), z.unknown()).optional(),
});
/** One change to a scheduled task. A task's state is the fold of its events. */
export type ScheduleEvent = z.infer<typeof scheduleEventSchema>;
