import { parseJsonAs } from '@tasuki/run-system';
import * as z from 'zod';
import type { Client } from '../client/client.ts';
import type { Issue, IssueHistory } from '../forge.ts';
import { isSameName, loginSchema, textSchema, timeSchema } from '../shared-api.ts';
import { listOf } from './pages.ts';

const eventSchema = z.object({
  type: z.string(),
  user: loginSchema,
  body: textSchema,
  created_at: timeSchema,
  label: z.object({ name: z.string() }).nullish(),
});

const versionsSchema = z.object({ results: z.array(z.object({ name: z.string() })).nullable() });

export async function readIssueHistory(client: Client, issue: Issue, label: string): Promise<IssueHistory> {
  // Asked for no page, it gives all.
  const events = (await client.call(`GET ~/issues/${issue.number}/timeline`, listOf(eventSchema))) ?? [];
  // A label's removal has an empty body.
  const labelled = events.findLast(
    (event) => event.type === 'label' && event.body === '1' && isSameName(event.label?.name, label),
  );
  const renames = events.filter(({ type }) => type === 'change_title');
  return {
    labelled: labelled && { by: labelled.user, at: labelled.created_at },
    edits: [
      ...renames.map(({ user, created_at }) => ({ by: user, at: created_at })),
      ...(await textEdits(client, issue)),
    ],
  };
}

/**
 * The API has no history of the text. The page has, for a repository that anyone may read. It shows names that
 * people choose for themselves, so each edit counts as the author's, who alone can edit without write access.
 */
async function textEdits(
  client: Client,
  { number, author: by, updatedAt }: Issue,
): Promise<IssueHistory['edits']> {
  const { site, owner, repo } = client.address;
  const page = await client.readPage(
    `${site}/${owner}/${repo}/issues/${number}/content-history/list?comment_id=0`,
  );
  const versions = parseJsonAs(versionsSchema, page ?? '');
  const times = (versions?.results ?? [])
    .slice(0, -1)
    .map(({ name }) => Date.parse(/ datetime="([^"]+)"/.exec(name)?.[1] ?? ''));
  return versions && !times.some(Number.isNaN)
    ? times.map((at) => ({ by, at }))
    : [{ by, at: updatedAt, isGuess: true }];
}
