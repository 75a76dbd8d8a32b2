import { randomInt } from 'node:crypto';
import { TasukiError } from '@tasuki/run-contracts';
import { suggest } from '@tasuki/run-options';

export const ITEM_TYPES = [
  'todo',
  'question',
  'risk',
  'issue',
  'change-request',
  'decision',
  'note',
] as const;
export const PRIORITIES = ['high', 'medium', 'low'] as const;
export const ACTIVE_STATUSES = ['open', 'in-progress', 'waiting', 'review'] as const;
/** Those that carry a time of completion. */
export const CLOSED_STATUSES = ['decided', 'done', 'rejected'] as const;
export const ITEM_STATUSES = [...ACTIVE_STATUSES, ...CLOSED_STATUSES, 'deferred'] as const;

export type ItemType = (typeof ITEM_TYPES)[number];
export type ItemStatus = (typeof ITEM_STATUSES)[number];
type Priority = (typeof PRIORITIES)[number];

export const NONE = '-';
export const UNDECIDED = '_TODO_';

/** An item as the index shows it. In any text, `-` means none and `_TODO_` undecided. */
export interface RegisterItem {
  id: string;
  status: ItemStatus;
  title: string;
  description: string;
  /** Only the oldest indexes have `dependency`. */
  type: ItemType | 'dependency';
  priority: Priority;
  owner: string;
  /** Dates are `YYYY-MM-DD`, in the register's time zone. */
  registered: string;
  due: string;
  completed: string;
  conclusion: string;
  /** A Markdown link to the item's file. */
  ticket: string;
  /** Why it last had to wait. */
  blockReason?: string;
  targets?: string[];
}

/** What both the index and the history hold of an item, in the index's order. */
export const ITEM_FIELDS = [
  'status',
  'title',
  'description',
  'type',
  'priority',
  'owner',
  'registered',
  'due',
  'completed',
  'conclusion',
] as const;

/** What a move changes. `null` removes a value. */
export interface ItemChange {
  status: ItemStatus;
  completedAt?: string | null;
  conclusion?: string;
  blockReason?: string;
}

/** Without the letters that are mistaken for digits or for each other. */
const ID_CHARACTERS = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const ITEM_ID = new RegExp(`^PJR-[${ID_CHARACTERS}]{4}$`, 'i');

function isItemId(text: string): boolean {
  return ITEM_ID.test(text);
}

/** Takes any case, and gives the id as it is displayed. */
export function parseItemId(text: string): string {
  if (isItemId(text.trim())) return text.trim().toUpperCase();
  throw new TasukiError(
    'invalid_input',
    `Invalid register item ID: "${text}". Must match PJR-XXXX (e.g., PJR-0012)`,
  );
}

/** Random, so that items added on two branches do not collide. */
export function newItemId(): string {
  return `PJR-${Array.from({ length: 4 }, () => ID_CHARACTERS[randomInt(ID_CHARACTERS.length)]).join('')}`;
}

export function isOneOf<Word extends string>(words: readonly Word[], text: string): text is Word {
  return (words as readonly string[]).includes(text);
}

/** `subject` names the flag or column that the text came from. */
export function parseWord<Word extends string>(words: readonly Word[], text: string, subject: string): Word {
  const word = text.trim().toLowerCase();
  if (isOneOf(words, word)) return word;
  throw new TasukiError('invalid_input', `${subject} cannot be "${text}"`, { hint: suggest(text, words) });
}

export function isUnset(text: string): boolean {
  return text === '' || text === NONE || text === UNDECIDED;
}
