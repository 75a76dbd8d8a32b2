import { cpSync, mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, shellWord } from '@tasuki/run-system';
import { statOf } from '../../git/hash-files.ts';
import type { Folder } from '../folder.ts';
import { isPlainFolder, vacate } from '../untrusted-files.ts';
import { copyIfThere } from './private-folder.ts';
import type { UserSettings } from './user-settings.ts';

const INNER_HOOKS = '.git/hooks';
const INSTALLED = 'set-up/hooks';

/** Gives the inner repository the user's hooks as they are now, and over them those that set-up installed. */
export function placeHooks({ cwd, gitDir }: Folder, settings: UserSettings): void {
  const hooks = vacate(cwd, INNER_HOOKS);
  mkdirSync(hooks);
  for (const name of userHooks(settings)) {
    const [from, to] = [join(settings.hooks ?? '', name), join(hooks, name)];
    const stats = statSync(from, { throwIfNoEntry: false });
    // An installer knows its own hook by its text, and one that lives elsewhere may look for files beside it.
    const livesElsewhere = settings.hasHooksPath || statOf(from)?.isSymbolicLink();
    if (livesElsewhere && stats?.isFile() && stats.mode & 0o100)
      writeFileSync(to, `#!/bin/sh\nexec ${shellWord(from)} "$@"\n`, { mode: 0o755 });
    else if (stats && !settings.hasHooksPath) copyIfThere(from, to);
    else continue;
    // So a later time shows what set-up has written.
    utimesSync(to, 0, 0);
  }
  for (const name of listFolder(join(gitDir, INSTALLED)))
    cpSync(join(gitDir, INSTALLED, name), vacate(hooks, name), { recursive: true, verbatimSymlinks: true });
}

/** Once set-up has run: notes the hooks that it has installed. */
export function rememberHooks({ cwd, gitDir }: Folder, settings: UserSettings): void {
  rmSync(join(gitDir, INSTALLED), { recursive: true, force: true });
  if (!isPlainFolder(cwd, INNER_HOOKS)) return;
  const given = userHooks(settings);
  for (const name of listFolder(join(cwd, INNER_HOOKS))) {
    const hook = join(cwd, INNER_HOOKS, name);
    if (statOf(hook)?.mtimeMs !== 0 || !given.includes(name))
      cpSync(hook, join(gitDir, INSTALLED, name), { recursive: true, verbatimSymlinks: true });
  }
}

/** The names of those that `placeHooks` places. */
export function listHooks({ gitDir }: Folder, settings: UserSettings): string[] {
  return [...userHooks(settings), ...listFolder(join(gitDir, INSTALLED))];
}

function userHooks({ hooks }: UserSettings): string[] {
  return hooks ? listFolder(hooks).filter((name) => !name.endsWith('.sample')) : [];
}
