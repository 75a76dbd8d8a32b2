import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runGit, withoutRepositoryVariables } from '../git/git.ts';

/** Applies two people's edits of one text. Where both changed the same lines, both versions stay. */
export async function mergeTexts(
  texts: Record<'base' | 'ours' | 'theirs', string>,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  const { base, ours, theirs } = texts;
  if (ours === base) return theirs;
  if (theirs === base || theirs === ours) return ours;
  const cwd = await mkdtemp(join(tmpdir(), 'tasuki-merge-'));
  try {
    for (const [name, text] of Object.entries(texts)) await writeFile(join(cwd, name), text);
    const args = ['merge-file', '--union', '--stdout', 'ours', 'base', 'theirs'];
    return (await runGit({ cwd, env: withoutRepositoryVariables(env) }, args)).stdout;
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}
