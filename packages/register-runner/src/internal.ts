// For Tasuki's other packages only. Any release may change it.
export { filterItems } from './filter.ts';
export { isActive } from './moves.ts';
export { commitItemChangesPlan } from './run/item-commits.ts';
export { dirtyStatePathsPlan } from './run/item-commits.ts';
