import * as z from 'zod';

/** Something that the executor says it ran. The runner's own checks are recorded apart. */
export const validationSchema = z.object({
  command: z.string(),
  status: z.enum(['passed', 'failed', 'not_run', 'not_applicable', 'requires_human']),
  summary: z.string(),
  reason: z.string().optional(),
});

export const targetCoverageSchema = z.object({
  target: z.string(),
  status: z.enum(['changed', 'unchanged']),
  path: z.string().optional(),
  reason: z.string().optional(),
});

/** The executor's account of its work. */
export const evidenceSchema = z.object({
  finalMessage: z.string(),
  /** How it wants its work's commit worded. */
  commitMessage: z.string().optional(),
  validations: z.array(validationSchema),
  targetCoverage: z.array(targetCoverageSchema),
});
export type Evidence = z.infer<typeof evidenceSchema>;

const reportText = z.string().max(4000).regex(/\S/, 'must not be blank');

/** A reporter's answer, exactly as it must be given. */
export const reportSchema = z.strictObject({
  schema_version: z.literal(1),
  mode: z.literal('edit'),
  summary: z.array(reportText).min(1).max(100),
  changed_files: z.array(z.strictObject({ path: reportText, summary: reportText })).max(1000),
  handoff: z.array(reportText).max(100),
  approach: reportText,
});

/** The same for a task in review mode. */
export const reviewReportSchema = z.strictObject({
  schema_version: z.literal(1),
  mode: z.literal('review'),
  grade_check: reportText,
  rationale: z.array(reportText).min(1).max(100),
  improvements: z.array(reportText).max(100),
  approach: reportText,
  verdict: z.enum([
    'complete',
    'complete-with-findings',
    'incomplete',
    'grade-stale',
    'grade-unavailable',
    'changed-during-review',
  ]),
});
export type Report = z.infer<typeof reportSchema> | z.infer<typeof reviewReportSchema>;
