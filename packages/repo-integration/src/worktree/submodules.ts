import { existsSync, mkdirSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BlockReason } from '@tasuki/run-contracts';
import { fieldsOf, git, type GitOptions } from '../git/git.ts';
import { withHooksOff } from '../git/hooks-off.ts';
import { listNested } from '../git/stage-all.ts';
import { runSupervisedGit, throughRunner, type Supervision } from '../git/supervised-git.ts';
import { SUBMODULE, type FileChange } from '../git/trees.ts';
import { isPrivate, type Folder } from './folder.ts';
import { resetConfig } from './private/inner-repository.ts';
import { isPlainFolder, readPlainFile, removeTree, vacate } from './untrusted-files.ts';

// A submodule's config is in the folder, where an agent can write it. So git enters one only in the sandbox.

const UPDATE = ['submodule', 'update', '--init', '--recursive'];

/**
 * In a folder that no agent has been in. One that the user's checkout lacks may be optional, and out of reach,
 * so it stays empty if it cannot be fetched.
 */
export async function fillSubmodules(
  folder: Folder,
  supervision: Supervision,
): Promise<BlockReason | undefined> {
  const paths = await listSubmodules(folder);
  if (paths.length === 0) return undefined;
  // In a linked worktree this step writes the shared config, under a lock that must not be left behind.
  if (!isPrivate(folder))
    await git(folder.inner, ['submodule', '--quiet', 'init'], { ownProcessGroup: true });
  // It needs the user's logins, so it is not sandboxed, and runs no hook.
  const site = { cwd: folder.cwd, env: withHooksOff(folder.inner.env) };
  const update = (some: readonly string[], settings: string[] = []): ReturnType<typeof runSupervisedGit> =>
    runSupervisedGit(site, [...settings, ...UPDATE, ...pathspec(some)], supervision);
  const required = paths.filter((path) => existsSync(join(folder.repo.cwd, path, '.git')));
  for (const path of paths) if (!required.includes(path)) await update([path]);
  const failure = required.length > 0 ? await update(required) : undefined;
  if (!failure) return undefined;
  const fromCheckout = await settingsToCloneFromCheckout(folder);
  if (fromCheckout && !(await update(required, fromCheckout))) return undefined;
  return {
    cause: 'setup',
    reason: `git submodule update ${failure.end}`,
    hint: 'Make `git submodule update --init --recursive` work without a prompt, then resume.',
    detail: failure.output,
  };
}

/**
 * Has git take the user's clones in place of their remotes, which may be out of reach or lack a commit.
 * That lets it read local paths, so the URLs must be the user's own, and not those of a task's work.
 */
async function settingsToCloneFromCheckout({ cwd, repo }: Folder): Promise<string[] | undefined> {
  if (readPlainFile(cwd, '.gitmodules') !== readPlainFile(repo.cwd, '.gitmodules')) return undefined;
  const describe = `printf '%s\\t%s\\t%s\\0' "$name" "$(git config remote.origin.url)" "$PWD"`;
  const list = ['submodule', '--quiet', 'foreach', '--recursive', describe];
  const rewrites = fieldsOf(await git(repo, list, { accept: [1, 128] })).flatMap((line) => {
    const [name, url, path] = line.split('\t');
    if (!url || !path) return [];
    // A plain path would link the user's object files into the folder.
    const rewrite = `url.${pathToFileURL(path).href.replaceAll('=', '%3D')}.insteadOf`;
    // Git gives up on a missing path before it rewrites anything.
    return isAbsolute(url)
      ? [`submodule.${name}.url=file://${url}`, `${rewrite}=file://${url}`]
      : [`${rewrite}=${url}`];
  });
  return ['protocol.file.allow=always', ...rewrites].flatMap((setting) => ['-c', setting]);
}

/** Moves the submodules of a folder in use to the commits in its index. They must hold no work. */
export async function followSubmodules(
  folder: Folder,
  supervision: Supervision,
): Promise<BlockReason | undefined> {
  const paths = await listSubmodules(folder);
  const wanted = paths.filter((path) =>
    [folder, folder.repo].some(({ cwd }) => existsSync(join(cwd, path, '.git'))),
  );
  if (wanted.length === 0) return undefined;
  const confined = { ...supervision, folders: [folder.cwd, folder.inner.gitDir] };
  if (!(await runSupervisedGit(folder.inner, [...UPDATE, ...pathspec(wanted)], confined))) return undefined;
  // The sandbox may be what keeps it from fetching. Outside, git must find nothing that an agent has written.
  for (const path of paths) mkdirSync(vacate(folder.cwd, path));
  if (isPrivate(folder)) await resetConfig(folder);
  await removeTree(join(folder.inner.gitDir, 'modules'));
  return fillSubmodules(folder, supervision);
}

/** Submodules that hold uncommitted files, `orMoved` to another commit. */
export async function dirtySubmodules(
  folder: Folder,
  supervision: Partial<Supervision>,
  { orMoved = false } = {},
): Promise<string[]> {
  const paths = await listSubmodules(folder);
  if (paths.length === 0) return [];
  const status = ['status', '--porcelain=v2', '-z', '--no-renames', '--ignore-submodules=none'];
  const lines = fieldsOf(
    await git(folder.inner, [...status, ...pathspec(paths)], { start: confinedTo(folder, supervision) }),
  );
  return lines.flatMap((line) => {
    const [, state = '', path = ''] = /^1 .. S(...) (?:\S+ ){5}(.*)$/s.exec(line) ?? [];
    return (orMoved ? state !== '' : /[MU]/.test(state)) ? path : [];
  });
}

/** Nested repositories whose new commit exists nowhere else, and would be lost with the folder. */
export async function unpublishedSubmodules(
  folder: Folder,
  changes: readonly FileChange[],
  supervision: Partial<Supervision>,
): Promise<string[]> {
  const unpublished: string[] = [];
  for (const { path, after } of changes.filter((change) => change.after.mode === SUBMODULE)) {
    const holders = hasSubmodules(folder)
      ? await git(folder.inner, ['-C', `./${path}`, 'branch', '--remotes', '--contains', after.id], {
          accept: [128, 129],
          start: confinedTo(folder, supervision),
        })
      : '';
    if (holders === '') unpublished.push(path);
  }
  return unpublished;
}

/** Those that have a folder here, which a sparse checkout may leave out. */
async function listSubmodules(folder: Folder): Promise<string[]> {
  if (!hasSubmodules(folder)) return [];
  return (await listNested(folder)).filter((path) => isPlainFolder(folder.cwd, path));
}

function confinedTo({ cwd }: Folder, supervision: Partial<Supervision>): GitOptions['start'] {
  return throughRunner({ ...supervision, folders: [cwd] });
}

function pathspec(paths: readonly string[]): string[] {
  return ['--', ...paths.map((path) => `:(literal)${path}`)];
}

function hasSubmodules({ cwd }: Folder): boolean {
  return existsSync(join(cwd, '.gitmodules'));
}
