import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isTasukiError, toProblem, type Problem } from '@tasuki/run-contracts';
import type { RegisterFormat } from '../format.ts';
import { listFolder } from '@tasuki/run-system';
import { CLOSED_STATUSES, isOneOf, NONE, type RegisterItem } from '../item.ts';
import { auditEvents, parseEvents } from './event-log.ts';
import { eventsFileOf, readRecord, type RegisterContents } from './read-register.ts';

/** Checks the items that have a file against their histories. */
export async function auditRegister(contents: RegisterContents, format: RegisterFormat): Promise<Problem[]> {
  const problems = orphanHistories(contents, format);
  const eventIds = new Set<string>();
  for (const { item, own } of contents.entries.values()) {
    if (!own) continue;
    const location = { file: own.file };
    if (isOneOf(CLOSED_STATUSES, item.status) && item.completed === NONE)
      problems.push({ message: `an item that is ${item.status} needs completed_at`, location });
    const file = eventsFileOf(format, item.id);
    if (existsSync(file)) problems.push(...(await auditHistory(item, file, eventIds)));
    else problems.push({ message: 'has no event file', hint: 'The item’s next move starts one.', location });
  }
  return problems;
}

async function auditHistory(
  { status }: RegisterItem,
  file: string,
  eventIds: Set<string>,
): Promise<Problem[]> {
  try {
    const history = await parseEvents((await readRecord(file)).text, file);
    const problems = auditEvents(history, status);
    for (const [index, { id }] of history.value.entries()) {
      if (eventIds.has(id))
        problems.push({ message: `a second event ${id}`, location: history.locate([index]) });
      eventIds.add(id);
    }
    return problems;
  } catch (error) {
    if (isTasukiError(error)) return [toProblem(error)];
    throw error;
  }
}

function orphanHistories({ entries, problems }: RegisterContents, { dir }: RegisterFormat): Problem[] {
  return listFolder(join(dir, 'events')).flatMap((name) => {
    const id = /^(pjr-\w{4})\.yaml$/.exec(name)?.[1]?.toUpperCase();
    if (!id || entries.get(id)?.own || problems.some((problem) => problem.id === id)) return [];
    return { message: `${id} has events and no file`, location: { file: join(dir, 'events', name) } };
  });
}
