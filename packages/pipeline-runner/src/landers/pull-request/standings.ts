import { join } from 'node:path';
import { readStored, unlessUnreadable, writeAtomically, type StoredFormat } from '@tasuki/run-system';
import * as z from 'zod';
import { branchOf } from '../../workspaces/names.ts';

const pullSchema = z.object({
  number: z.number(),
  url: z.string(),
  title: z.string(),
  author: z.string(),
  state: z.enum(['open', 'merged', 'closed']),
  branch: z.string(),
  base: z.string(),
  head: z.string(),
  mergeCommit: z.string().optional(),
  createdAt: z.number(),
  updatedAt: z.number(),
  closedAt: z.number().optional(),
  /** From its marker, which a person may have deleted. */
  hash: z.string().optional(),
  checked: z.string().optional(),
});
/** A pull request that a writer has opened from a task's branch. */
export type Pull = z.infer<typeof pullSchema>;

const standingSchema = pullSchema
  .pick({ number: true, url: true, branch: true, hash: true, createdAt: true, updatedAt: true })
  .extend({
    /** `elsewhere`: merged into `branch`, which is not the target. `dropped`: closed. `reverted`: the target was reset. */
    status: z.enum(['in-review', 'landed', 'elsewhere', 'dropped', 'reverted']),
    /** Its head, or what merged it. */
    commit: z.string(),
    note: z.string().optional(),
    /** A run of the task is due. It changes with what is new, so that one run tries the same thing only once. */
    due: z.string().optional(),
    /** The forge's rules want it to hold its base's tip. */
    isBehind: z.boolean().optional(),
    /** Only a person can take it further. */
    stop: z
      .object({ cause: z.string(), reason: z.string(), asks: z.enum(['answer', 'approval']).optional() })
      .optional(),
  });
/** Where a task's pull request stood at the last look. */
export type Standing = z.infer<typeof standingSchema>;

const recordSchema = z.object({
  version: z.literal(1),
  /** The repository's web address, and whether a token was used. Of any other, the record says nothing. */
  source: z.string(),
  asOf: z.number().optional(),
  /** The branches whose pull requests are all known. */
  asked: z.array(z.string()),
  pulls: z.array(pullSchema),
  /** By task. */
  standings: z.record(z.string(), standingSchema),
});
export type ForgeRecord = z.infer<typeof recordSchema>;

const FORMAT: StoredFormat<ForgeRecord> = {
  name: 'record of pull requests',
  version: 1,
  schema: recordSchema,
  remedy: 'Delete it.',
};

/** The forge has all of it, so a record that cannot be read is only asked for again. */
export function readForgeRecord(runsDir: string): ForgeRecord | undefined {
  return unlessUnreadable(() => readStored(FORMAT, fileOf(runsDir)));
}

export interface Standings {
  of(taskId: string): Standing | undefined;
  /** If so, a task with no standing has no pull request. */
  wasAsked(taskId: string): boolean;
  /** The tasks whose pull requests were not over at the last look. */
  inReview(): { id: string; hash: string }[];
}

export function readStandings(runsDir: string): Standings {
  const { standings = {}, asked = [] } = readForgeRecord(runsDir) ?? {};
  const [byTask, branches] = [new Map(Object.entries(standings)), new Set(asked)];
  return {
    of: (taskId) => byTask.get(taskId),
    wasAsked: (taskId) => branches.has(branchOf(taskId)),
    inReview: () =>
      [...byTask].flatMap(([id, { status, hash = '' }]) => (status === 'in-review' ? { id, hash } : [])),
  };
}

export function writeForgeRecord(runsDir: string, record: ForgeRecord): Promise<void> {
  return writeAtomically(fileOf(runsDir), JSON.stringify(record));
}

export function standingOf(
  pull: Pull,
  rest: Pick<Standing, 'status' | 'commit'> & Partial<Standing>,
): Standing {
  const { number, url, branch, hash, createdAt, updatedAt } = pull;
  return { number, url, branch, hash, createdAt, updatedAt, ...rest };
}

function fileOf(runsDir: string): string {
  return join(runsDir, 'forge', 'pull-requests.json');
}
