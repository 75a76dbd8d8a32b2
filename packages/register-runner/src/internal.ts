// For Tasuki's other packages only. Any release may change it.
export { filterItems } from './filter.ts';
export { isActive } from './moves.ts';
export { commitItemChanges } from './run/item-commits.ts';
export { dirtyStatePaths } from './run/item-commits.ts';
