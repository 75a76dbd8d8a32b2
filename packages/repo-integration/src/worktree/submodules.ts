import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { BlockReason } from '@tasuki/run-contracts';
import type { Checkout } from '../git/checkout.ts';
import { fieldsOf, git } from '../git/git.ts';
import { runSupervisedGit, type Supervision } from '../git/supervised-git.ts';
import { SUBMODULE, type FileChange } from '../git/trees.ts';

export async function fillSubmodules(
  worktree: Checkout,
  supervision: Supervision,
): Promise<BlockReason | undefined> {
  if (!hasSubmodules(worktree)) return undefined;
  // This step writes the shared config, under a lock that must not be left behind.
  await git(worktree, ['submodule', '--quiet', 'init'], { ownProcessGroup: true });
  const failure = await runSupervisedGit(
    worktree,
    ['submodule', 'update', '--init', '--recursive'],
    supervision,
  );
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
export async function dirtySubmodules(worktree: Checkout): Promise<string[]> {
  if (!hasSubmodules(worktree)) return [];
  const lines = fieldsOf(
    await git(worktree, ['status', '--porcelain=v2', '-z', '--no-renames', '--ignore-submodules=none']),
  );
  return lines.flatMap((line) => /^1 .. S.(?:M.|.U) (?:\S+ ){5}(.*)$/s.exec(line)?.[1] ?? []);
}

/** Nested repositories whose new commit exists nowhere else, and would be lost with the worktree. */
export async function unpublishedSubmodules(
  worktree: Checkout,
  changes: readonly FileChange[],
): Promise<string[]> {
  const unpublished: string[] = [];
  for (const { path, after } of changes.filter((change) => change.after.mode === SUBMODULE)) {
    const nested = { cwd: join(worktree.cwd, path), env: worktree.env };
    const holders = await git(nested, ['branch', '--remotes', '--contains', after.id], {
      accept: [128, 129],
    });
    if (!hasSubmodules(worktree) || holders === '') unpublished.push(path);
  }
  return unpublished;
}

function hasSubmodules({ cwd }: Checkout): boolean {
  return existsSync(join(cwd, '.gitmodules'));
}
