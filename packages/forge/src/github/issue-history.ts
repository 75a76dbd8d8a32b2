import * as z from 'zod';
import type { Client } from '../client/client.ts';
import type { Issue, IssueHistory } from '../forge.ts';
import { isSameName, loginSchema, timeSchema } from '../shared-api.ts';

const eventSchema = z.object({
  event: z.string(),
  actor: loginSchema,
  created_at: timeSchema,
  label: z.object({ name: z.string() }).optional(),
});

/** The REST API does not tell who has edited an issue's text. */
const EDITS = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    issue(number: $number) { userContentEdits(first: 100) { nodes { editedAt editor { login } } } }
  }
}`;

const editsSchema = z.object({
  repository: z.object({
    issue: z.object({
      userContentEdits: z.object({ nodes: z.array(z.object({ editedAt: timeSchema, editor: loginSchema })) }),
    }),
  }),
});

export async function readIssueHistory(
  client: Client,
  { number }: Issue,
  label: string,
): Promise<IssueHistory> {
  const { owner, repo } = client.address;
  const events = await client.list(`GET ~/issues/${number}/events`, eventSchema, { per_page: 100 });
  const { nodes } = (await client.query(EDITS, editsSchema, { owner, repo, number })).repository.issue
    .userContentEdits;
  const labelled = events.findLast(
    ({ event, label: set }) => event === 'labeled' && isSameName(set?.name, label),
  );
  return {
    labelled: labelled && { by: labelled.actor, at: labelled.created_at },
    edits: [
      ...events
        .filter(({ event }) => event === 'renamed')
        .map(({ actor, created_at }) => ({ by: actor, at: created_at })),
      ...nodes.map(({ editor, editedAt }) => ({ by: editor, at: editedAt })),
    ],
  };
}
