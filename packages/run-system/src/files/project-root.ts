import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { unlessMissing } from './error-code.ts';

export interface ProjectRoots {
  /** The top of the checkout that holds the folder, which may be a linked worktree. */
  checkout: string;
  /** The top of the main checkout, which all linked worktrees share. */
  main: string;
}

/** Outside git, the root is the nearest folder that has run data or a config, or else `cwd`. */
export function findProjectRoots(cwd: string): ProjectRoots {
  const start = realpathSync(cwd);
  const checkout = nearestWith(start, ['.git']);
  if (checkout) return { checkout, main: mainCheckoutOf(checkout) };
  const root = nearestWith(start, ['.tasuki/runs', '.tasuki/config.yaml']) ?? start;
  return { checkout: root, main: root };
}

function nearestWith(folder: string, markers: string[]): string | undefined {
  if (markers.some((marker) => existsSync(join(folder, marker)))) return folder;
  return dirname(folder) === folder ? undefined : nearestWith(dirname(folder), markers);
}

/** `undefined` if the folder is no checkout. It reads git's own pointer files, which costs far less than starting git. */
export function gitDirOf(checkout: string): string | undefined {
  const dotGit = join(checkout, '.git');
  return unlessMissing(() => {
    if (statSync(dotGit).isDirectory()) return realpathSync(dotGit);
    const pointer = readFileSync(dotGit, 'utf8').replace(/^gitdir:/, '');
    return realpathSync(resolve(checkout, pointer.trim()));
  });
}

function mainCheckoutOf(checkout: string): string {
  const gitDir = gitDirOf(checkout) ?? checkout;
  const common = unlessMissing(() =>
    realpathSync(resolve(gitDir, readFileSync(join(gitDir, 'commondir'), 'utf8').trim())),
  );
  // A submodule has no `commondir`, and a bare repository has no main checkout.
  return common !== undefined && basename(common) === '.git' ? dirname(common) : checkout;
}
