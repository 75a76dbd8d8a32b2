import { randomBytes } from 'node:crypto';
import type { Problem } from '@tasuki/run-contracts';
import { parseYaml, type YamlFile } from '@tasuki/run-options/yaml';
import { isSeq, parseDocument, stringify, type ToStringOptions } from 'yaml';
import * as z from 'zod';
import { ITEM_STATUSES, type ItemStatus } from '../item.ts';
import { lineEndOf } from './line-end.ts';

const eventId = z.string().regex(/^reg_[a-f0-9]{32}$/, 'must be "reg_" and 32 hex digits');

const eventSchema = z.object({
  v: z.literal(1),
  id: eventId,
  ts: z.iso.datetime({ precision: 0, error: 'must be a time such as "2027-01-31T09:00:00Z"' }),
  action: z.enum([
    'add',
    'start',
    'wait',
    'review',
    'close',
    'reject',
    'defer',
    'reopen',
    'update',
    'renumber',
    'migrate',
  ]),
  actor: z.string().min(1),
  from_status: z.enum(ITEM_STATUSES).nullable().default(null),
  to_status: z.enum(ITEM_STATUSES),
  reason: z.string().min(1),
  changes: z.array(z.object({ field: z.string(), from: z.string(), to: z.string() })).min(1),
  previous_event_id: eventId.optional(),
});

export type RegisterEvent = z.infer<typeof eventSchema>;
export type EventDraft = Pick<RegisterEvent, 'action' | 'actor' | 'to_status' | 'reason' | 'changes'>;

/** YAML 1.1 readers take a bare time for a date, and "no" for false. */
const STYLE: ToStringOptions & { version: '1.1' } = { version: '1.1', lineWidth: 0 };

export function parseEvents(text: string, file: string): Promise<YamlFile<RegisterEvent[]>> {
  return parseYaml(text, file, z.array(eventSchema).min(1, 'must hold an event'));
}

/** Links new events onto a history. Time never runs backwards in it, whatever the clock says. */
export function chainEvents(
  last: RegisterEvent | undefined,
  drafts: EventDraft[],
  now: string,
): RegisterEvent[] {
  let previous = last;
  return drafts.map(({ action, actor, to_status, reason, changes }) => {
    previous = {
      v: 1,
      id: `reg_${randomBytes(16).toString('hex')}`,
      ts: previous && previous.ts > now ? previous.ts : now,
      action,
      actor,
      from_status: previous?.to_status ?? null,
      to_status,
      reason,
      changes,
      previous_event_id: previous?.id,
    };
    return previous;
  });
}

export function appendEvents(text: string, events: RegisterEvent[]): string {
  const document = parseDocument(text);
  const list = document.contents;
  // Only a list in the usual style can be continued as text.
  if (isSeq(list) && (list.flow || !/^- /m.test(text))) {
    for (const event of events) document.add(event);
    return document.toString(STYLE);
  }
  return `${text.trimEnd()}${`\n${stringify(events, STYLE)}`.replaceAll('\n', lineEndOf(text))}`;
}

/** Where a history contradicts itself, or its item. */
export function auditEvents(
  { value: events, locate }: YamlFile<RegisterEvent[]>,
  status: ItemStatus,
): Problem[] {
  const problems: Problem[] = events.flatMap((event, index) =>
    faultsOf(event, events[index - 1]).map((message) => ({ message, location: locate([index]) })),
  );
  const last = events.at(-1)?.to_status;
  if (last === status) return problems;
  return problems.concat({
    message: `the last event leaves the item ${last}, and its file says ${status}`,
    hint: 'The item’s next move records the difference.',
    location: locate([events.length - 1]),
  });
}

function faultsOf(event: RegisterEvent, previous: RegisterEvent | undefined): string[] {
  const { ts, from_status: from, to_status: to, changes } = event;
  const isMoveRecorded =
    from === to || changes.some((change) => change.field === 'status' && change.to === to);
  return [
    previous && ts < previous.ts && 'the event is older than the one before it',
    from !== (previous?.to_status ?? null) && `from_status must be ${previous?.to_status ?? null}`,
    event.previous_event_id !== previous?.id && `previous_event_id must be ${previous?.id ?? 'absent'}`,
    !isMoveRecorded && `the move to ${to} is missing from its changes`,
  ].filter((fault) => typeof fault === 'string');
}
