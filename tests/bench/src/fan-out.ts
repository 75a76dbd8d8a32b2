import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const CONCURRENCY = 16;

/** Writes a script that Tasuki and Claude Code both run, and gives its path. */
export function writeFanOut(folder: string, calls: number): string {
  const path = join(folder, `fan-out-${calls}.js`);
  writeFileSync(
    path,
    `export const meta = { name: 'fan-out', description: 'Many one-request agents' };
return parallel(Array.from({ length: ${calls} }, (_, index) => () => agent('call ' + index)));
`,
  );
  return path;
}

/** `json` must have a `result` with the mock's answer to every call, in order. */
export function assertEchoed(json: string, calls: number): void {
  const { result } = JSON.parse(json) as { result: unknown };
  assert.deepEqual(
    result,
    Array.from({ length: calls }, (_, index) => `echo:call ${index}`),
  );
}
