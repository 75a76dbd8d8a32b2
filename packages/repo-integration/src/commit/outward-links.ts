import { readFileSync, readlinkSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { BlockReason } from '@tasuki/run-contracts';
import { statOf } from '../git/hash-files.ts';
import { ABSENT, pathsOf, type FileChange } from '../git/trees.ts';
import { listPaths } from './path-matcher.ts';

const LINK = '120000';
/** As many as Linux follows. */
const MOST_HOPS = 40;

/** A link that would mean something else, or nothing, in another clone: it is absolute, or leaves the tracked files. */
export function isOutwardLink(top: string, { path, after }: FileChange): boolean {
  if (after.mode !== LINK) return false;
  const place = path.split('/').slice(0, -1);
  // Without `core.symlinks`, a link is a file that holds its target.
  const isPlain = statOf(join(top, path))?.isFile();
  const steps = [path.slice(path.lastIndexOf('/') + 1)];
  for (let hops = 0, step = steps.shift(); step !== undefined; step = steps.shift()) {
    if (step.toLowerCase() === '.git' || (step === '..' && place.pop() === undefined)) return true;
    if (['', '.', '..'].includes(step)) continue;
    const file = join(top, ...place, step);
    if (hops > 0 && !statOf(file)?.isSymbolicLink()) place.push(step);
    else {
      if (!statOf(file) || hops === MOST_HOPS) return true;
      const target = hops++ === 0 && isPlain ? readFileSync(file, 'utf8') : readlinkSync(file);
      if (isAbsolute(target)) return true;
      steps.unshift(...target.split('/'));
    }
  }
  return false;
}

/** A link that only adds can be left out. To leave out one that stands in for tracked files would land half a change. */
export function linksInPlaceOfFiles(
  links: readonly FileChange[],
  others: readonly FileChange[],
): BlockReason | undefined {
  const deleted = others.filter(({ after }) => after.mode === ABSENT);
  const replacing = links.filter(
    (link) =>
      link.before.mode !== ABSENT ||
      deleted.some(({ path, before }) => path.startsWith(`${link.path}/`) || before.id === link.after.id),
  );
  if (replacing.length === 0) return undefined;
  return {
    cause: 'agent',
    reason: `links that are absolute or lead out of the repository replace tracked files: ${listPaths(pathsOf(replacing))}`,
    hint: 'Put the files back, or use a relative link within the repository. Then resume.',
  };
}
