// For specdojo-compat only. Any release may change it.
export { lastWordsOf } from './backends/command/session.ts';
export { lastLines } from './backends/run-program.ts';
export { contains, findLimitLine, withLimitDetails } from './limits/limit-policy.ts';
