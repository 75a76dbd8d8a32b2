// For Tasuki's other packages only. Any release may change it.
export * from './index.ts';
export * from './yaml/index.ts';
