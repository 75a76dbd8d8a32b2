// For Tasuki's other packages only. Any release may change it.
export { MAX_SCRIPT_BYTES } from './limits.ts';
export { renameScript } from './source/meta.ts';
export { findUndefinedNames, listUsedGlobals } from './source/undefined-names.ts';
