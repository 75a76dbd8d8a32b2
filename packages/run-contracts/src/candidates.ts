import * as z from 'zod';

// A task with `attempts` has several executors side by side. The code calls each of them a candidate.

const choiceSchema = z.object({
  /** The one whose work the task has taken, from 1. */
  picked: z.number(),
  why: z.string(),
  others: z.array(
    z.object({
      number: z.number(),
      /** Why it did not pass the gates. Absent if it did. */
      reason: z.string().optional(),
      /** The ref that keeps its work, if it made any. */
      kept: z.string().optional(),
    }),
  ),
});
export type CandidateChoice = z.infer<typeof choiceSchema>;

export const candidatesSchema = z.object({
  count: z.number(),
  /** None has passed, and a person has been told. So a resume gives each a fresh try. */
  mayRetry: z.boolean().optional(),
  choice: choiceSchema.optional(),
  /** The task's own folder has the picked work. From then on it has one executor, as any task has. */
  isSettled: z.boolean().optional(),
});
export type CandidatesState = z.infer<typeof candidatesSchema>;

export function describeChoice({ picked, why, others }: CandidateChoice): string[] {
  return [
    `attempt ${picked} of ${others.length + 1} was taken: ${why}`,
    ...others.map(({ number, reason, kept }) => {
      const place = kept ? `is kept in ${kept}` : 'left no work';
      return `attempt ${number} ${place}. ${reason === undefined ? 'It passed too.' : `It did not pass: ${reason}`}`;
    }),
  ];
}
