import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** Node's types leave WebAssembly out. */
declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

let compiled: object | undefined;

/** QuickJS's machine code, which holds no state. Kept, because making it is most of the cost of a sandbox. */
export function compiledEngine(): object {
  const path = createRequire(import.meta.url).resolve('quickjs-wasi/quickjs.wasm');
  return (compiled ??= new WebAssembly.Module(readFileSync(path)));
}
