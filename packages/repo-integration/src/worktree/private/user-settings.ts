import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { isInside } from '@tasuki/run-system';
import type { Checkout } from '../../git/checkout.ts';
import { fieldsOf, git } from '../../git/git.ts';
import { statOf } from '../../git/hash-files.ts';

/** What a private repository needs to know of the user's git config. */
export interface UserSettings {
  /** The files to include, in order. */
  files: string[];
  /** The folder of the user's hooks, unless each working tree has its own. */
  hooks?: string;
  /** Where those are in a working tree, as with husky. */
  perTreeHooks?: string;
  hasHooksPath: boolean;
  /** Whether the config itself defines hooks, as newer versions of git allow. */
  definesHooks: boolean;
  /** Whether it has `core.worktree`, as a submodule does. */
  namesWorkTree: boolean;
  /** The settings that decide how files are written out. */
  conversions: string[];
}

interface Entry {
  scope: string;
  file: string;
  key: string;
  value: string;
}

const CONVERSION = /^(core\.(autocrlf|eol|symlinks|sparsecheckout)$|filter\.)/;
const known = new WeakMap<Checkout, { changedAt?: number; settings: UserSettings }>();

/** Asks git again only when the repository's config has changed. */
export async function userSettingsOf(repo: Checkout): Promise<UserSettings> {
  const [last, changedAt] = [known.get(repo), statOf(join(repo.commonDir, 'config'))?.ctimeMs];
  if (last && last.changedAt === changedAt) return last.settings;
  const settings = settingsFrom(repo, await listEntries(repo));
  known.set(repo, { changedAt, settings });
  return settings;
}

function settingsFrom(repo: Checkout, entries: readonly Entry[]): UserSettings {
  const pathFrom = (folder: string, path: string): string =>
    resolve(
      folder,
      path.replace(/^~(?=\/)/, () => repo.env.HOME ?? homedir()),
    );
  // A condition on the git folder's place holds for the user's, and would not for a private one.
  const matched = (...scopes: string[]): string[] =>
    entries
      .filter(({ scope, key }) => scopes.includes(scope) && key.startsWith('includeif.gitdir'))
      .map(({ file, value }) => pathFrom(dirname(file), value))
      .filter((path) => entries.some(({ file }) => file === path));
  const hooksPath = entries.findLast(({ key }) => key === 'core.hookspath')?.value;
  const hooks = hooksPath ? pathFrom(repo.cwd, hooksPath) : join(repo.commonDir, 'hooks');
  const isPerTree =
    /^[^/~]/.test(hooksPath ?? '') && isInside(repo.cwd, hooks) && !isInside(repo.commonDir, hooks);
  return {
    files: [
      ...matched('system', 'global'),
      join(repo.commonDir, 'config'),
      ...matched('local'),
      ...(entries.some(({ scope }) => scope === 'worktree') ? [join(repo.gitDir, 'config.worktree')] : []),
      ...matched('worktree'),
    ],
    ...(isPerTree ? { perTreeHooks: hooksPath } : { hooks }),
    hasHooksPath: !!hooksPath,
    definesHooks: entries.some(({ key }) => key.startsWith('hook.')),
    namesWorkTree: entries.some(({ key }) => key === 'core.worktree'),
    conversions: entries.filter(({ key }) => CONVERSION.test(key)).map(({ key, value }) => `${key}=${value}`),
  };
}

async function listEntries(repo: Checkout): Promise<Entry[]> {
  const list = ['config', '--list', '--show-scope', '--show-origin', '-z'];
  const fields = fieldsOf(await git(repo, list, { hooks: true }));
  return Array.from({ length: fields.length / 3 }, (_, index) => {
    const [scope = '', origin = '', entry = ''] = fields.slice(3 * index, 3 * index + 3);
    const [key = '', ...lines] = entry.split('\n');
    return { scope, file: resolve(repo.cwd, origin.replace(/^file:/, '')), key, value: lines.join('\n') };
  });
}
