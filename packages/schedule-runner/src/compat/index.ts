export * from './task-states.ts';

// For the adapters of other packages.
export { poolsAt } from '../pools.ts';
