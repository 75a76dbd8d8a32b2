export { filterItems, type ItemFilter } from './filter.ts';
export type { RegisterItem } from './item.ts';
export type { ItemAction, ItemMove } from './moves.ts';
export type { NewItem } from './records/plan-addition.ts';
export { Register, type RegisterChange, type RegisterListing } from './register.ts';
export { parseRegisterExecutorSelection, type RegisterExecutorSelection } from './run/executor-selection.ts';
export type { ItemResult } from './run/item-result.ts';
export { previewRegister, runRegister } from './run/run-register.ts';
export type { PlannedItem, RegisterReport, RegisterRunOptions } from './run/run-register.ts';
