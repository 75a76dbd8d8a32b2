// For the façade's adapters only. Any release may change it.
export { commitItemChangesPlan, dirtyStatePathsPlan } from './run/item-commits.ts';
