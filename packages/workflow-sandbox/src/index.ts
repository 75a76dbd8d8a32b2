export { Sandbox } from './sandbox.ts';
export type { Script, ScriptMeta } from './script.ts';
export { parseScript, readMeta } from './source/parse-script.ts';
export type { Reply, ScriptRequest, ScriptState, Step } from './steps.ts';
