import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { missingProgram } from '@tasuki/run-options';
import { isInside } from '@tasuki/run-system';

export interface Site {
  checkout: string;
  env: NodeJS.ProcessEnv;
}

export function hasPytest(site: Site): boolean {
  return !missingProgram('pytest', { ...site, env: { PATH: pathOfChecks(site).join(delimiter) } });
}

/** Python would then take from the checkout any module that a task has deleted or renamed. */
export function isCheckoutInstalled(site: Site): boolean {
  const within = (folder: string, name: RegExp): string[] =>
    (ifReadable(() => readdirSync(folder)) ?? []).flatMap((entry) =>
      name.test(entry) ? join(folder, entry) : [],
    );
  return pathOfChecks(site)
    .flatMap((bin) => within(join(bin, '..', 'lib'), /^python\d/))
    .flatMap((lib) => within(lib, /^(?:site|dist)-packages$/))
    .flatMap((packages) => within(packages, /\.pth$|editable.*\.py$/))
    .some((file) => ifReadable(() => readFileSync(file, 'utf8'))?.includes(site.checkout));
}

/** Checks do not get the programs of an environment in the checkout. */
function pathOfChecks({ checkout, env }: Site): string[] {
  return env.PATH?.split(delimiter).filter((folder) => !isInside(checkout, folder)) ?? [];
}

/** A PATH may name folders that are gone, or another user's. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
