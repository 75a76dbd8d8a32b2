import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import type { TaskLanding } from '@tasuki/pipeline-runner';
import { findCheckout, readFileAt } from '@tasuki/repo-integration';
import { splitFrontMatter } from '@tasuki/run-options/yaml';
import { parseEvents } from '../records/event-log.ts';
import { eventsFileOf, readRecord, type Entry } from '../records/read-register.ts';
import type { Register } from '../register.ts';
import type { SessionContext } from './item-run.ts';
import { itemTextOf } from './item-task.ts';

/**
 * Work on the item as it reads now, which git has and the item's history does not. A run leaves its moves
 * uncommitted, so a stash or another clone lacks them.
 */
export async function findUnrecordedLanding(
  { register, landings }: SessionContext,
  entry: Entry,
): Promise<TaskLanding | undefined> {
  await landings?.refresh();
  const landing = landings?.all.get(entry.item.id);
  const isNews =
    landing && ((await hasMovedSince(register, landing)) || (await wasEditedSince(register, entry, landing)));
  return isNews ? undefined : landing;
}

async function hasMovedSince({ format }: Register, { id, time }: TaskLanding): Promise<boolean> {
  const file = eventsFileOf(format, id);
  const events = existsSync(file) ? (await parseEvents((await readRecord(file)).text, file)).value : [];
  // The run's own start may fall in the same second as its landing.
  return events.some(({ ts, action }) => Date.parse(ts) / 1000 >= (action === 'review' ? time : time + 1));
}

async function wasEditedSince(
  { project }: Register,
  entry: Entry,
  { commit }: TaskLanding,
): Promise<boolean> {
  if (!entry.document) return false;
  const { checkout } = await findCheckout(project.checkout, project.env);
  const text = await readFileAt(checkout, commit, relative(checkout.cwd, entry.document.file));
  const wordsOf = (body: string): string => body.replace(/\s+/g, ' ');
  return text !== undefined && wordsOf(splitFrontMatter(text).body) !== wordsOf(itemTextOf(entry));
}
