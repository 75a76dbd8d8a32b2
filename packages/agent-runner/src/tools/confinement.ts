import { realpathSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { followLinks, isInside } from '@tasuki/run-system';

/** Where `path` really leads, which need not exist yet. Throws if that is outside `cwd`. */
export function confine(cwd: string, path: string): string {
  const real = followLinks(resolve(cwd, path));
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
