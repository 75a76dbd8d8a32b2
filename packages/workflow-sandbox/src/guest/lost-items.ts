import { MAX_LISTED_THROWS } from '../limits.ts';
import { send } from './host.ts';
import { clip, type Progress } from './progress.ts';
import { describeThrown, isObject } from './values.ts';

export interface LostItem {
  /** Such as `pipeline[3]`. */
  place: string;
  item: unknown;
  /** The stack trace of the fan-out, for a thrown value that has none. */
  site: string;
}

const FIELDS_SHOWN = 3;
const LONGEST_NAME = 100;
/** The rejections of calls that the host has already listed as failed. */
export const failedCalls: WeakSet<object> = new WeakSet();
let throws = 0;

/** Tells the host that a throw has cost the script an item. */
export function reportThrow(progress: Progress, { place, item, site }: LostItem, thrown: unknown): void {
  const { name, message, stack } = describeThrown(thrown);
  progress.log(`${place} failed: ${message}`);
  if (failedCalls.has(thrown as object) || ++throws > MAX_LISTED_THROWS + 1) return;
  const shown = nameOf(item).slice(0, LONGEST_NAME);
  const label = shown === '' ? place : `${place} (${shown})`;
  send({
    kind: 'item_threw',
    label: throws > MAX_LISTED_THROWS ? `${label}, after which no more are listed` : label,
    phase: progress.groupFor(undefined),
    error: { name: clip(name), message: clip(message), stack: clip(stack) + site },
  });
}

/** An object goes by its first plain fields. No getter runs for this, so the script cannot tell. */
function nameOf(item: unknown): string {
  if (!isObject(item)) return String(item);
  try {
    return Object.keys(item)
      .slice(0, FIELDS_SHOWN)
      .map((key): unknown => Object.getOwnPropertyDescriptor(item, key)?.value)
      .filter((value) => typeof value === 'string' || typeof value === 'number')
      .join(', ');
  } catch {
    return '';
  }
}
