import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkoutOf, snapshotFiles, undoChanges } from '@tasuki/repo-integration';
import { PASS, type Verdict } from '@tasuki/run-contracts';
import { commandSiteOf } from '../../commands/command-site.ts';
import { runChecks } from '../../commands/run-checks.ts';
import type { Attempt } from '../../loop/attempt.ts';
import { PROJECT } from '../../workspaces/names.ts';
import type { CommittedWork, TaskBranch } from '../../workspaces/workspace.ts';
import { taskWorktree } from '../../workspaces/worktrees/task-worktree.ts';
import { fixesOf, rememberIfCommitted } from './fix-gate.ts';

/** Catches up with the target. A conflict in files that the fixes write anew needs no agent. */
export async function catchUpAndRegenerate(
  attempt: Attempt<CommittedWork>,
  branch: TaskBranch,
  options: { markConflict: boolean },
): Promise<Verdict> {
  const { workspace, settings } = attempt;
  const verdict = await branch.catchUp(options);
  if (verdict.kind !== 'revise' || !settings.fix?.length || branch.repository !== PROJECT) return verdict;
  const worktree = taskWorktree(attempt, PROJECT);
  const { files = [] } = worktree.progress.conflict ?? {};
  if (files.length === 0) return verdict;
  const checkout = checkoutOf(worktree);
  const read = (path: string): string => textOf(join(checkout.cwd, path));
  // A formatter may mangle a marker, but leaves the commit that it names. A binary or deleted file has no marker.
  const names = files.map((path) => /^<{7,} ([0-9a-f]{40,})/m.exec(read(path))?.[1]);
  if (names.includes(undefined)) return verdict;
  const isResolved = (): boolean => files.every((path, index) => !read(path).includes(names[index] ?? ''));

  const hasRun = await workspace.alter?.(async () => {
    const before = await snapshotFiles(checkout);
    const runs = await runChecks(commandSiteOf(attempt), attempt.folders(), fixesOf(attempt));
    if (runs.every(({ result }) => result.passed) && isResolved()) return true;
    await undoChanges(checkout, before, () => true);
    return false;
  });
  // What the task may not change has been put back since.
  if (!hasRun || !isResolved()) return verdict;
  return rememberIfCommitted(attempt, await workspace.commit(async () => PASS));
}

function textOf(file: string): string {
  return lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'latin1') : '';
}
