import type { BlockReason } from '@tasuki/run-contracts';
import type { Checkout } from '../git/checkout.ts';
import { lacksHooks } from './commit-hooks.ts';
import { git } from '../git/git.ts';
import { runSupervisedGit } from '../git/supervised-git.ts';
import { parseChanges, pathsOf, RAW_DIFF, stage, type FileChange } from '../git/trees.ts';
import { baseOf, checkoutOf, type WorkCommit, type TaskWorktree } from '../worktree/task-worktree.ts';

const COMMIT = ['-c', 'maintenance.auto=false', 'commit', '--quiet', '--cleanup=whitespace', '--allow-empty'];

/**
 * Commits the index on the base, through the repository's hooks. Commits up to `head` are folded
 * in, so that nothing that was left out is in history. `barred` picks what a hook may not add.
 */
export async function commitIndex(
  taskWorktree: TaskWorktree,
  plan: { head: string; message: string; isEmpty: boolean; barred: (changes: FileChange[]) => FileChange[] },
): Promise<WorkCommit | BlockReason> {
  const [worktree, base, earlier] = [
    checkoutOf(taskWorktree),
    baseOf(taskWorktree),
    taskWorktree.progress.work,
  ];
  if (plan.head === earlier?.commit && (await git(worktree, ['write-tree'])) === earlier.tree) return earlier;
  const message = await messageFor(taskWorktree, plan.head, plan.message);
  if (plan.head !== base) await git(worktree, ['update-ref', 'HEAD', base]);
  if (plan.isEmpty) return { commit: base, tree: await git(worktree, ['write-tree']), message, files: [] };

  if (lacksHooks(worktree, taskWorktree.repo))
    taskWorktree.onNotice(
      `your commit hooks do not run, as the worktree has no ${taskWorktree.repo.hooksPath}; have worktree.setup install them`,
    );
  const failure = await runSupervisedGit(worktree, [...COMMIT, '--file=-'], taskWorktree, message);
  if (failure) {
    return {
      cause: 'hook',
      reason: `the commit was refused: git commit ${failure.end}`,
      hint: `Mend the files in ${worktree.cwd}, or the hook. Then resume: the agent does not run again.`,
      detail: failure.output,
    };
  }
  const { work, changes } = await readHead(worktree);
  const barred = plan.barred(changes);
  if (barred.length === 0) return work;
  await stage(worktree, barred, 'before');
  await git(worktree, ['-c', 'core.hooksPath=/dev/null', ...COMMIT, '--amend', '--no-edit']);
  return (await readHead(worktree)).work;
}

async function messageFor(taskWorktree: TaskWorktree, head: string, wanted: string): Promise<string> {
  const base = baseOf(taskWorktree);
  if (head === base) return wanted;
  const [subject, ...body] = wanted.split('\n');
  const subjects = ['--reverse', '--no-merges', '--no-commit-header', '--format=%s'];
  const log = await git(taskWorktree.repo, ['rev-list', ...subjects, `${base}..${head}`]);
  const steps = log.split('\n').filter((step) => step !== '' && step !== subject);
  return [subject, '', ...steps.map((step) => `- ${step}`), ...body].join('\n').trim();
}

/** Hooks may have changed both the files and the message. */
async function readHead(worktree: Checkout): Promise<{ work: WorkCommit; changes: FileChange[] }> {
  const format = ['--always', '--encoding=UTF-8', '--format=%H%n%T%n%B'];
  const shown = await git(worktree, ['diff-tree', '-r', ...RAW_DIFF, ...format, 'HEAD', '--']);
  const [header = ''] = shown.split('\0', 1);
  const [commit = '', tree = '', ...message] = header.split('\n');
  const changes = parseChanges(shown.slice(header.length));
  return { work: { commit, tree, message: message.join('\n').trim(), files: pathsOf(changes) }, changes };
}
