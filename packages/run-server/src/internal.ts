// For Tasuki's other packages only. Any release may change it.
export type * from './protocol.ts';
