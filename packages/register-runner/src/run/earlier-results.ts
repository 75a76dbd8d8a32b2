import { join } from 'node:path';
import type { Project } from '@tasuki/run-options';
import { listFolder, writeAtomically } from '@tasuki/run-system';
import { fieldsUnder, withFields } from '../records/front-matter.ts';
import { readRecord } from '../records/read-register.ts';

/** The result files of the item's runs other than `stem`. */
export function earlierResults({ records }: Project, id: string, stem: string): string[] {
  const folder = join(records.executionDir, 'exec', 'results');
  return listFolder(folder)
    .filter((name) => name.startsWith(`${id.toLowerCase()}-`) && !name.startsWith(stem))
    .map((name) => join(folder, name));
}

/** So that a result which a new run has replaced does not read as still open. */
export async function supersede({ records }: Project, results: readonly string[]): Promise<void> {
  const { frontmatterKey: key } = records;
  for (const file of results) {
    const { text } = await readRecord(file);
    const status = fieldsUnder(text, key)?.get('status');
    if (status === 'in_progress' || status === 'blocked')
      await writeAtomically(file, withFields(text, key, { status: 'superseded', block_reason: null }));
  }
}
