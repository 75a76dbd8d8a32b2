export { MAX_SCRIPT_BYTES } from './limits.ts';
export { renameScript } from './source/meta.ts';
export { parseScript, readMeta } from './source/parse-script.ts';
export { findUndefinedNames } from './source/undefined-names.ts';
export { Sandbox } from './sandbox.ts';
export type { Script, ScriptMeta } from './script.ts';
export type { Reply, ScriptRequest, ScriptState, Step } from './steps.ts';
