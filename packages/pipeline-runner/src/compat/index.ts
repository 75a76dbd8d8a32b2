export * from './executor-prompt.ts';
export * from './outcomes.ts';
export * from './parent-validations.ts';
export * from './worker-pool.ts';

// For the adapters of other packages.
export { clipEnd } from '../clip.ts';
