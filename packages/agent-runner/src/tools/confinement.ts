import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { unlessMissing } from '@tasuki/run-system';

const MOST_LINKS = 40;

/** Where `path` really leads, which need not exist yet. Throws if that is outside `cwd`. */
export function confine(cwd: string, path: string): string {
  const real = followLinks(resolve(cwd, path), MOST_LINKS);
  if (!isInside(realpathSync(cwd), real)) throw new Error(`${path} is outside the working folder.`);
  return real;
}

/** Git runs what its hooks and config name, so a write there would be as good as a shell. */
export function confineWrite(cwd: string, path: string): string {
  const real = confine(cwd, path);
  if (relative(realpathSync(cwd), real).toLowerCase().split(sep).includes('.git')) {
    throw new Error(`${path} belongs to git, and cannot be written.`);
  }
  return real;
}

export function isInside(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== '..';
}

/** Unlike `realpath`, this follows a link whose target is missing, as a write through it would. */
function followLinks(path: string, linksLeft: number): string {
  const real = unlessMissing(() => realpathSync.native(path));
  if (real !== undefined) return real;
  const place = join(followLinks(dirname(path), linksLeft), basename(path));
  if (!unlessMissing(() => lstatSync(place))?.isSymbolicLink()) return place;
  if (linksLeft === 0) throw new Error(`${path} is a loop of links.`);
  return followLinks(resolve(dirname(place), readlinkSync(place)), linksLeft - 1);
}
