import type { BlockReason } from '@tasuki/run-contracts';
import { fieldsOf, git } from '../git/git.ts';
import { withScratchIndex } from '../git/scratch-index.ts';
import { stageAll } from '../git/stage-all.ts';
import { keepIgnoredFiles } from './ignored-files.ts';
import { localFilesOf, setUpInUse, type WorktreeSetUp } from './set-up.ts';
import { checkoutOf, type TaskWorktree } from './task-worktree.ts';
import { inputsKeyOf, listIndexFiles } from './warm/commit-files.ts';
import { readWarmRecord, writeWarmRecord } from './warm/warm-record.ts';

/**
 * Runs set-up again in the task's own folder if its inputs there have changed, or, where it names none, if the work
 * has moved to a newer base. The work stays as it is.
 */
export async function refreshSetUp(
  taskWorktree: TaskWorktree,
  setUp: WorktreeSetUp,
): Promise<BlockReason | undefined> {
  const { base, setUpOn } = taskWorktree.progress;
  if (!setUp.run) return undefined;
  const folder = checkoutOf(taskWorktree);
  const [last, local] = [readWarmRecord(folder), localFilesOf(folder)];
  const isKnown = setUp.inputs !== undefined && last !== undefined;
  if (!isKnown && base === setUpOn) return undefined;

  return withScratchIndex(folder, async (site) => {
    await stageAll({ ...folder, ...site });
    const files = await listIndexFiles(site);
    const inputs = inputsKeyOf(
      { ...files, entries: files.entries.filter(({ path }) => !local.has(path)) },
      setUp,
    );
    if (isKnown && inputs === last.inputs) return undefined;
    await keepIgnoredFiles(folder, taskWorktree);
    if (last) await writeWarmRecord(folder, { conversions: last.conversions });
    const problem = await setUpInUse(folder, { ...setUp, copy: [] }, taskWorktree);
    const rewritten = fieldsOf(await git(site, ['ls-files', '-z', '--modified'])).filter(
      (path) => !local.has(path),
    );
    const input = rewritten.map((path) => `${path}\0`).join('');
    if (input) await git(site, ['checkout-index', '--force', '-z', '--stdin'], { input });
    if (problem) return problem;
    if (last) await writeWarmRecord(folder, { conversions: last.conversions, inputs });
    await taskWorktree.record({ setUpOn: base });
    return undefined;
  });
}
