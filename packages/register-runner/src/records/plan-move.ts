import { existsSync } from 'node:fs';
import { singleLine } from '@tasuki/run-system';
import type { RegisterFormat } from '../format.ts';
import { dayOf, timestampOf } from '../dates.ts';
import { isUnset, ITEM_FIELDS, NONE, type ItemChange, type RegisterItem } from '../item.ts';
import { changeFor, reasonOf, type ItemMove } from '../moves.ts';
import { appendEvents, chainEvents, parseEvents, type EventDraft, type RegisterEvent } from './event-log.ts';
import { asCell, changeRow } from './index-table.ts';
import { changeItemFile } from './item-file.ts';
import { eventsFileOf, readRecord, type Entry, type TextFile } from './read-register.ts';

/** A change to the register, worked out and not yet made. */
export interface RegisterPlan {
  item: RegisterItem;
  /** In the order in which to write them. The item comes first, since its history can be mended from it. */
  writes: TextFile[];
}

const EVENT_FIELDS = [...ITEM_FIELDS, 'blockReason'] as const;

const HEADING = '# schema: register-events, version 1. Oldest first; only append.';

/** A row has no cell for a reason to wait, so the reason borrows the conclusion's while that is free. */
const WAITING = 'waiting: ';

export async function planMove(
  { item: before, own, index }: Entry & { index?: TextFile },
  move: ItemMove,
  format: RegisterFormat,
): Promise<RegisterPlan> {
  const now = timestampOf(new Date());
  const change = changeFor(before, move, { now, timeZone: format.timeZone });
  const item = changed(before, change, format.timeZone);
  const writes: TextFile[] = [];
  const rewrite = ({ file, text }: TextFile, next: string): void => {
    if (next !== text) writes.push({ file, text: next });
  };
  if (own) {
    rewrite(own, changeItemFile(own.text, change, format));
    writes.push(...(await recordEvent({ before, item }, { ...move, reason: reasonOf(move) }, format)));
  }
  if (index) {
    const conclusion = own || change.conclusion ? change.conclusion : borrowedConclusion(before, change);
    const cells = {
      status: item.status,
      completed: item.completed,
      conclusion: conclusion && asCell(conclusion),
    };
    rewrite(index, changeRow(index.text, item.id, cells));
  }
  return { item, writes };
}

/** The item's event file with what has happened added, or nothing if nothing has. */
export async function recordEvent(
  { before, item }: { before?: RegisterItem; item: RegisterItem },
  { action, by, reason }: { action: RegisterEvent['action']; by: string; reason: string },
  format: RegisterFormat,
): Promise<TextFile[]> {
  const file = eventsFileOf(format, item.id);
  const log = existsSync(file) ? await readRecord(file) : undefined;
  const last = log && (await parseEvents(log.text, file)).value.at(-1);
  const actor = singleLine(by) || 'user';
  const drafts: EventDraft[] = [
    ...(before ? catchUp(last, before, actor) : []),
    { action, actor, reason, to_status: item.status, changes: differences(before, item) },
  ].filter(({ changes }) => changes.length > 0);
  if (drafts.length === 0) return [];
  const events = chainEvents(last, drafts, timestampOf(new Date()));
  return [{ file, text: appendEvents(log?.text ?? HEADING, events) }];
}

/** An item may have been written or moved by hand. Its history is brought up to it before going on. */
function catchUp(last: RegisterEvent | undefined, item: RegisterItem, actor: string): EventDraft[] {
  const about = { actor, to_status: item.status };
  if (!last)
    return [
      {
        ...about,
        action: 'migrate',
        reason: 'found without a history',
        changes: differences(undefined, item),
      },
    ];
  const changes = differences({ ...item, status: last.to_status }, item);
  return [{ ...about, action: 'update', reason: 'status found changed in the item’s file', changes }];
}

function differences(before: RegisterItem | undefined, after: RegisterItem): RegisterEvent['changes'] {
  return EVENT_FIELDS.map((name) => ({
    field: name === 'blockReason' ? 'block_reason' : name,
    from: before?.[name] ?? '',
    to: after[name] ?? '',
  })).filter(({ from, to }) => from !== to && !(isUnset(from) && isUnset(to)));
}

function changed(item: RegisterItem, change: ItemChange, timeZone: string): RegisterItem {
  const { status, completedAt, conclusion = item.conclusion, blockReason = item.blockReason } = change;
  const completed =
    completedAt === undefined ? item.completed : completedAt ? dayOf(completedAt, timeZone) : NONE;
  return { ...item, status, completed, conclusion, blockReason };
}

function borrowedConclusion({ conclusion }: RegisterItem, { blockReason }: ItemChange): string | undefined {
  const isBorrowed = conclusion.startsWith(WAITING);
  if (blockReason !== undefined && (isBorrowed || isUnset(conclusion))) return WAITING + blockReason;
  return isBorrowed ? NONE : undefined;
}
