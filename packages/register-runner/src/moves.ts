import { TasukiError } from '@tasuki/run-contracts';
import { singleLine } from '@tasuki/run-system';
import { parseMoment } from './dates.ts';
import { ACTIVE_STATUSES, isOneOf, parseWord, type ItemChange, type RegisterItem } from './item.ts';

const DEFAULT_REASONS = {
  start: 'work started',
  wait: 'item waiting',
  review: 'ready for review',
  close: 'item closed',
  reject: 'item rejected',
  defer: 'item deferred',
  reopen: 'item reopened',
} as const;

export type ItemAction = keyof typeof DEFAULT_REASONS;

export interface ItemMove {
  action: ItemAction;
  by: string;
  reason?: string;
  /** For `close`: `done` or `decided`. For `reopen`: any status that is not final. */
  status?: string;
  conclusion?: string;
  /** A day, or a time with its zone. Default: now. */
  completed?: string;
}

export function reasonOf({ action, reason }: ItemMove): string {
  return singleLine(reason ?? '') || DEFAULT_REASONS[action];
}

/** Throws if the item may not make the move. */
export function changeFor(
  item: RegisterItem,
  move: ItemMove,
  clock: { now: string; timeZone: string },
): ItemChange {
  if (move.action !== 'reopen') requireActive(item);
  const conclusion = singleLine(move.conclusion ?? '') || undefined;
  const completedAt =
    move.completed === undefined ? clock.now : parseMoment(move.completed, '--completed', clock.timeZone);
  switch (move.action) {
    case 'start':
      return { status: 'in-progress' };
    case 'wait':
      return { status: 'waiting', blockReason: reasonOf(move) };
    case 'review':
      return { status: 'review' };
    case 'close': {
      const usual = item.type === 'decision' || item.type === 'question' ? 'decided' : 'done';
      const status = parseWord(['done', 'decided'], move.status ?? usual, '--status');
      return { status, completedAt, conclusion };
    }
    case 'reject':
      return { status: 'rejected', completedAt, conclusion };
    case 'defer':
      return { status: 'deferred', conclusion };
    case 'reopen':
      if (isActive(item))
        throw new TasukiError('invalid_input', `${item.id} is ${item.status}, so there is nothing to reopen`);
      return { status: parseWord(ACTIVE_STATUSES, move.status ?? 'open', '--status'), completedAt: null };
  }
}

export function isActive({ status }: RegisterItem): boolean {
  return isOneOf(ACTIVE_STATUSES, status);
}

export function requireActive(item: RegisterItem): void {
  if (isActive(item)) return;
  throw new TasukiError(
    'invalid_input',
    `Register item ${item.id} has terminal status "${item.status}". Use "register reopen" first.`,
  );
}
