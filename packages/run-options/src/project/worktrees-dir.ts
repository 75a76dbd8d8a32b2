import { hash } from 'node:crypto';
import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { followLinks, isInside } from '@tasuki/run-system';

/**
 * Where a clone's worktrees go by default. Tools search upwards, for `node_modules` or `go.work`,
 * and downwards, for tests, so the folder is never inside the checkout. Nothing is written.
 */
export function defaultWorktreesDir(mainCheckout: string, env: NodeJS.ProcessEnv): string {
  // A new clone at an old one's path must not find its worktrees.
  const born = statSync(join(mainCheckout, '.git'), { bigint: true, throwIfNoEntry: false })?.birthtimeNs;
  const clone = `${basename(mainCheckout).slice(0, 40)}-${hash('sha256', `${mainCheckout} ${born}`).slice(0, 10)}`;
  const folder = followLinks(join(stateHome(env), 'tasuki', 'worktrees', clone));
  // The repository may hold the home folder, as one of dotfiles does, and a container's user may have none.
  return isInside(mainCheckout, folder) || !canBeMade(folder)
    ? followLinks(`/var/tmp/tasuki-${clone}`)
    : folder;
}

function stateHome({ XDG_STATE_HOME: state = '', HOME: home }: NodeJS.ProcessEnv): string {
  return isAbsolute(state) ? state : join(home || homedir(), '.local', 'state');
}

function canBeMade(folder: string): boolean {
  if (!existsSync(folder)) return canBeMade(dirname(folder));
  try {
    // With the slash, a file is refused too.
    accessSync(`${folder}/`, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
