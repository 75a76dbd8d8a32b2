import * as z from 'zod';
import type { Client } from '../client/client.ts';
import { onStatus } from '../client/faults.ts';
import type { Job } from '../forge.ts';
import { jobOfStatus, statusFields, textSchema } from '../shared-api.ts';

const PAGE = { per_page: 100 };

/** A job that was cancelled, or that waits for a person, says nothing of the work. */
const STATES: Record<string, Job['state'] | undefined> = {
  success: 'passed',
  neutral: 'passed',
  skipped: 'passed',
  failure: 'failed',
  timed_out: 'failed',
};

const checkRunSchema = z.object({
  id: z.number(),
  name: z.string(),
  conclusion: textSchema,
  html_url: textSchema,
  output: z.object({ title: textSchema, summary: textSchema, text: textSchema }),
  app: z.object({ slug: z.string().optional() }).nullish(),
});

const statusSchema = z.object({ ...statusFields, state: z.string() });

/** GitHub has two kinds of result: check runs, which Actions makes, and the older statuses. */
export async function listJobs(client: Client, commit: string): Promise<Job[]> {
  const [runs, statuses] = await Promise.all([
    client.list(`GET ~/commits/${commit}/check-runs`, checkRunSchema, { filter: 'latest', ...PAGE }),
    client.list(`GET ~/commits/${commit}/statuses`, statusSchema, PAGE),
  ]);
  const latest = new Map(statuses.toReversed().map((status) => [status.context, status]));
  // A workflow that starts again leaves its cancelled jobs beside the new ones.
  const isReplaced = (run: (typeof runs)[number]): boolean =>
    run.conclusion === 'cancelled' && runs.some(({ id, name }) => name === run.name && id > run.id);
  return [
    ...runs
      .filter((run) => !isReplaced(run))
      .map(({ id, name, conclusion, html_url, output, app }) => ({
        name,
        state: STATES[conclusion] ?? 'pending',
        summary: [output.title, output.summary, output.text].filter(Boolean).join('\n'),
        url: html_url || undefined,
        logId: app?.slug === 'github-actions' ? id : undefined,
      })),
    ...Array.from(latest.values(), (status) => jobOfStatus(status.state, status)),
  ];
}

export async function readLog(client: Client, { logId, url }: Job): Promise<string> {
  if (logId === undefined) return (url && (await client.readPage(url))) ?? '';
  const schema = z.union([
    z.string(),
    z.instanceof(ArrayBuffer).transform((bytes) => Buffer.from(bytes).toString()),
  ]);
  const log = await client
    .call(`GET ~/actions/jobs/${logId}/logs`, schema)
    .catch(onStatus([403, 404, 410], () => ''));
  return log.replace(/^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z /gm, '');
}
