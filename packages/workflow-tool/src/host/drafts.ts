import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Project } from '@tasuki/run-options';
import { makeIgnoredFolder, writeAtomically } from '@tasuki/run-system';

/** Holds the scripts that a model may edit, so it is not in git's folder. A run keeps its own copy apart from these. */
export function draftsFolderOf({ checkout }: Project): string {
  return join(checkout, '.tasuki', 'drafts');
}

export async function saveDraft(project: Project, source: string): Promise<string> {
  const file = join(draftsFolderOf(project), `${randomBytes(6).toString('hex')}.js`);
  makeIgnoredFolder(draftsFolderOf(project));
  await writeAtomically(file, source);
  return file;
}
