import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { writeAtomically } from '@tasuki/run-system';
import { readTextFileSync } from '@tasuki/run-system/internal';

const MAX_RECORD_BYTES = 16 * 2 ** 20;

export function readRecord(file: string): string | undefined {
  return existsSync(file) ? readTextFileSync(file, MAX_RECORD_BYTES) : undefined;
}

/** Also removes the draft that a killed write of this file left beside it, where git would show it. */
export async function writeRecord(file: string, text: string): Promise<void> {
  await writeAtomically(file, text);
  const drafts = readdirSync(dirname(file)).filter(
    (name) => /^(.*)\.\d+$/.exec(name)?.[1] === basename(file),
  );
  for (const name of drafts) rmSync(join(dirname(file), name), { force: true });
}
