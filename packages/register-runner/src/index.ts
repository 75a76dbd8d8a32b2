export type { RegisterItem } from './item.ts';
export type { ItemAction, ItemMove } from './moves.ts';
export type { NewItem } from './records/plan-addition.ts';
export { Register, type RegisterChange, type RegisterListing } from './register.ts';
export { filterItems, type ItemFilter } from './filter.ts';
