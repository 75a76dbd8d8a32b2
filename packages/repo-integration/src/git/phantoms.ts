import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Checkout } from './checkout.ts';
import { git } from './git.ts';
import { statOf } from './hash-files.ts';
import { withEmptyIndex } from './scratch-index.ts';
import { stage, type FileChange } from './trees.ts';

const LARGEST_READ = 2 ** 30;

/**
 * The changes whose file holds just what a checkout of their old side writes. Git reports such a file as changed
 * for ever if it was committed before a rule on line ends or a filter came to apply to it. Modes are not compared.
 */
export async function findPhantoms(
  checkout: Checkout,
  changes: readonly FileChange[],
): Promise<FileChange[]> {
  const [found, converted]: [FileChange[], FileChange[]] = [[], []];
  for (const change of changes.filter(({ before }) => before.mode.startsWith('100'))) {
    const id = rawIdOf(join(checkout.cwd, change.path), change.before.id);
    if (id === change.before.id) found.push(change);
    // A file that git stores byte for byte needs no second look, and most are such.
    else if (id !== undefined && id !== change.after.id) converted.push(change);
  }
  if (converted.length === 0) return found;
  return withEmptyIndex(checkout, async (site, index) => {
    const copies = `${dirname(index)}/files/`;
    await stage(site, converted, 'before');
    // A filter that fails leaves no copy, and so the change counts as real.
    await git(site, ['checkout-index', '--all', `--prefix=${copies}`], { accept: [1, 128] });
    const isSame = ({ path, before }: FileChange): boolean =>
      rawIdOf(join(copies, path), before.id) === rawIdOf(join(checkout.cwd, path), before.id);
    return [...found, ...converted.filter(isSame)];
  });
}

/** The id of the file's bytes with no conversion, by the hash that made the id `like`. */
function rawIdOf(file: string, like: string): string | undefined {
  const stats = statOf(file);
  if (!stats?.isFile() || stats.size > LARGEST_READ) return undefined;
  const bytes = readFileSync(file);
  return createHash(like.length === 40 ? 'sha1' : 'sha256')
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest('hex');
}
