import * as z from 'zod';
import type { AgentSpec } from './agents.ts';

/** A second agent reads the work before it lands. */
export interface ReviewSettings {
  /** The reviewer, then its fallbacks. */
  agents: readonly AgentSpec[];
  /** How often it may send the work back. After that a person decides. */
  rounds: number;
}

const findingSchema = z.object({
  blocking: z.boolean(),
  /** Absent for a finding about the work as a whole. */
  file: z.string().optional(),
  line: z.number().optional(),
  text: z.string(),
});
export type ReviewFinding = z.infer<typeof findingSchema>;

/** What a reviewer has said. It passes the work unless a finding is blocking. */
const agentReviewSchema = z.object({ agent: z.string(), findings: z.array(findingSchema) });
export type AgentReview = z.infer<typeof agentReviewSchema>;

/** A review, and what it holds for. */
export const storedReviewSchema = agentReviewSchema.extend({
  /** The work: its trees, or in place a hash of its diff. */
  content: z.string(),
  /** A hash of the task's words and of the reviewer. */
  terms: z.string(),
  /** While a diff that is read in parts has some left: the hashes of those that have been read. */
  partsRead: z.array(z.string()).optional(),
});
export type StoredReview = z.infer<typeof storedReviewSchema>;

export function describeFinding({ blocking, file, line, text }: ReviewFinding): string {
  const place = file === undefined ? '' : `${file}${line === undefined ? '' : `:${line}`}: `;
  return `${blocking ? 'blocking' : 'note'}: ${place}${text}`;
}
