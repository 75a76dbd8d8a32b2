export { Sandbox } from './sandbox.ts';
export type { Script, ScriptMeta } from './script.ts';
export { parseScript, readMeta } from './source/parse-script.ts';
export type { Reply, ScriptRequest, ScriptState, Step } from './steps.ts';

// Reading and editing a script's text
export { MAX_SCRIPT_BYTES } from './limits.ts';
export { renameScript } from './source/meta.ts';
export { findUndefinedNames, listUsedGlobals } from './source/undefined-names.ts';
