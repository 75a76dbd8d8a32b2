import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import type { EngineCode } from './protocol.ts';

/** Node's types leave WebAssembly out. */
declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

const EXTENSIONS = ['encoding', 'structured-clone'];

/** How many bytes of a WebAssembly function V8 runs before it optimises that function, by V8's major version. */
const USUAL_TIERING_BUDGETS: Record<number, number> = { 11: 1_800_000, 12: 13_000_000, 13: 13_000_000 };
const PATIENT_TIERING_BUDGET = 2_000_000_000;

let compiled: EngineCode | undefined;

/** QuickJS's machine code, which holds no state. Kept, because making it is most of the cost of a sandbox. */
export function compiledEngine(): EngineCode {
  return (compiled ??= {
    wasm: withPatientOptimiser(() => new WebAssembly.Module(readAsset('quickjs.wasm'))),
    extensions: EXTENSIONS.map((name) => ({ name, wasm: readAsset(`${name}.so`) })),
  });
}

/**
 * Most scripts only wait, and optimising all that they touch of QuickJS would cost more than running them does. With
 * a larger budget V8 starts on little but the interpreter's loop. A module keeps the budget that it was made with.
 * The flag is put back, because V8 refuses the cached code of Node's own modules while any flag differs.
 */
function withPatientOptimiser<T>(compile: () => T): T {
  const usual = USUAL_TIERING_BUDGETS[Number.parseInt(process.versions.v8)];
  if (usual === undefined) return compile();
  setFlagsFromString(`--wasm-tiering-budget=${PATIENT_TIERING_BUDGET}`);
  try {
    return compile();
  } finally {
    setFlagsFromString(`--wasm-tiering-budget=${usual}`);
  }
}

function readAsset(name: string): Uint8Array<ArrayBuffer> {
  return readFileSync(createRequire(import.meta.url).resolve(`quickjs-wasi/${name}`));
}
