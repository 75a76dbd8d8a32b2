import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { BlockReason } from '@tasuki/run-contracts';
import { fieldsOf, git } from '../git/git.ts';
import { runSupervisedGit, throughRunner, type Supervision } from '../git/supervised-git.ts';
import { SUBMODULE, type FileChange } from '../git/trees.ts';
import { isPrivate, type Folder } from './folder.ts';

// A submodule's config is in the folder, where an agent can write it. So git enters one only through the runner.

/** One that the user's checkout lacks may be optional, and out of reach. It stays empty if it cannot be fetched. */
export async function fillSubmodules(
  folder: Folder,
  supervision: Supervision,
): Promise<BlockReason | undefined> {
  const paths = await listSubmodules(folder);
  if (paths.length === 0) return undefined;
  // In a linked worktree this step writes the shared config, under a lock that must not be left behind.
  if (!isPrivate(folder))
    await git(folder.inner, ['submodule', '--quiet', 'init'], { ownProcessGroup: true });
  const update = (some: readonly string[]): ReturnType<typeof runSupervisedGit> =>
    runSupervisedGit(
      folder.inner,
      ['submodule', 'update', '--init', '--recursive', ...pathspec(some)],
      supervision,
    );
  const required = paths.filter((path) => existsSync(join(folder.repo.cwd, path, '.git')));
  for (const path of paths) if (!required.includes(path)) await update([path]);
  const failure = required.length > 0 ? await update(required) : undefined;
  return (
    failure && {
      cause: 'setup',
      reason: `git submodule update ${failure.end}`,
      hint: 'Make `git submodule update --init --recursive` work without a prompt, then resume.',
      detail: failure.output,
    }
  );
}

/** Submodules that hold uncommitted files. */
export async function dirtySubmodules(folder: Folder, supervision: Partial<Supervision>): Promise<string[]> {
  const paths = await listSubmodules(folder);
  if (paths.length === 0) return [];
  const status = ['status', '--porcelain=v2', '-z', '--no-renames', '--ignore-submodules=none'];
  const lines = fieldsOf(
    await git(folder.inner, [...status, ...pathspec(paths)], { start: throughRunner(supervision) }),
  );
  return lines.flatMap((line) => /^1 .. S.(?:M.|.U) (?:\S+ ){5}(.*)$/s.exec(line)?.[1] ?? []);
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
          start: throughRunner(supervision),
        })
      : '';
    if (holders === '') unpublished.push(path);
  }
  return unpublished;
}

/** Those that have a folder here, which a sparse checkout may leave out. */
async function listSubmodules(folder: Folder): Promise<string[]> {
  if (!hasSubmodules(folder)) return [];
  const list = ['config', '--file=.gitmodules', '-z', '--get-regexp', '^submodule\\..*\\.path$'];
  return fieldsOf(await git(folder, list, { accept: [1, 128] }))
    .map((entry) => entry.slice(entry.indexOf('\n') + 1))
    .filter((path) => existsSync(join(folder.cwd, path)));
}

function pathspec(paths: readonly string[]): string[] {
  return ['--', ...paths.map((path) => `:(literal)${path}`)];
}

function hasSubmodules({ cwd }: Folder): boolean {
  return existsSync(join(cwd, '.gitmodules'));
}
