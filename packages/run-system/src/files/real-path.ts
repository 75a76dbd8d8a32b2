import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { unlessMissing } from './error-code.ts';

const MOST_LINKS = 40;

/** Unlike `realpath`, this follows a link whose target is missing, as a write through it would. */
export function followLinks(path: string, linksLeft: number = MOST_LINKS): string {
  const real = unlessMissing(() => realpathSync.native(path));
  if (real !== undefined) return real;
  const place = join(followLinks(dirname(path), linksLeft), basename(path));
  if (!unlessMissing(() => lstatSync(place))?.isSymbolicLink()) return place;
  if (linksLeft === 0) throw new Error(`${path} is a loop of links.`);
  return followLinks(resolve(dirname(place), readlinkSync(place)), linksLeft - 1);
}

export function isInside(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== '..';
}
