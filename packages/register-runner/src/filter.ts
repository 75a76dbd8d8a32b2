import { isOneOf, ITEM_STATUSES, ITEM_TYPES, parseWord, PRIORITIES, type RegisterItem } from './item.ts';

/** Words as they were typed. An absent list lets every item through. */
export interface ItemFilter {
  types?: readonly string[];
  priorities?: readonly string[];
  statuses?: readonly string[];
}

/** Throws `invalid_input` for an unknown word, which would otherwise look like an empty register. */
export function filterItems(items: readonly RegisterItem[], filter: ItemFilter): RegisterItem[] {
  const types = filter.types?.map((word) => parseWord(ITEM_TYPES, word, 'a type'));
  const priorities = filter.priorities?.map((word) => parseWord(PRIORITIES, word, 'a priority'));
  const statuses = filter.statuses?.map((word) => parseWord(ITEM_STATUSES, word, 'a status'));
  const allows = (words: string[] | undefined, value: string): boolean => !words || isOneOf(words, value);
  return items.filter(
    (item) => allows(types, item.type) && allows(priorities, item.priority) && allows(statuses, item.status),
  );
}
