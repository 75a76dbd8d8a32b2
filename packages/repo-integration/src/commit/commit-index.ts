import { feedbackOf, type Objection } from '@tasuki/run-contracts';
import { problemOfRefusals } from '@tasuki/run-system';
import type { Checkout } from '../git/checkout.ts';
import { git } from '../git/git.ts';
import { parseChanges, pathsOf, RAW_DIFF, stage, stagedChanges, type FileChange } from '../git/trees.ts';
import { baseOf, checkoutOf, type WorkCommit, type TaskWorktree } from '../worktree/task-worktree.ts';
import { hasHooks, shareHead, withInnerGit } from '../worktree/inner-git.ts';
import { COMMIT_HOOKS, withCommitHooks } from './commit-hooks.ts';
import { COMMIT, commitThroughHooks, type CommitFailure } from './hooked-commit.ts';
import { messagesFor, withoutOwnTrailers, type MessageRules } from './work-message.ts';

interface CommitPlan {
  head: string;
  wording: MessageRules;
  /** What is staged. */
  changes: readonly FileChange[];
  /** Picks what a hook may not add. */
  barred: (changes: FileChange[]) => FileChange[];
}

/**
 * Commits the index on the base, through the repository's hooks. Commits up to `head` are folded
 * in, so that nothing that was left out is in history. After a refusal HEAD is at `head` again.
 */
export async function commitIndex(
  taskWorktree: TaskWorktree,
  plan: CommitPlan,
): Promise<WorkCommit | Objection> {
  const { repo, progress } = taskWorktree;
  const [worktree, base, earlier] = [checkoutOf(taskWorktree), baseOf(taskWorktree), progress.work];
  if (plan.head === earlier?.commit && (await git(worktree, ['write-tree'])) === earlier.tree) return earlier;
  const messages = await messagesFor(taskWorktree, worktree, plan.head, plan.wording);
  if (plan.head !== base) await git(worktree, ['update-ref', 'HEAD', base]);
  if (plan.changes.length === 0)
    return { commit: base, tree: await git(worktree, ['write-tree']), message: messages[0] ?? '', files: [] };

  const { failure, lent } = await withCommitHooks(repo, worktree, async (hooks) => {
    const isHooked = hooks.folder !== undefined || (await hasHooks(worktree, COMMIT_HOOKS));
    const commit = async (message: string): Promise<CommitFailure | undefined> => {
      if (isHooked)
        return withInnerGit(worktree, (inner) =>
          commitThroughHooks(inner, { folder: hooks.folder, message }, taskWorktree),
        );
      await git(worktree, [...COMMIT, '--no-gpg-sign', '--file=-'], { input: message });
      return undefined;
    };
    return { ...hooks, failure: await commitWithAny(messages, commit, () => stageRewrites(worktree, plan)) };
  });
  if (failure) {
    if (plan.head !== base) await git(worktree, ['update-ref', 'HEAD', plan.head]);
    await shareHead(worktree);
    return objectionTo(failure, worktree);
  }

  const { work, changes } = await readHead(worktree);
  const barred = [...plan.barred(changes), ...changes.filter(({ path }) => lent.includes(path))];
  const message = withoutOwnTrailers(work.message) || plan.wording.message;
  if (barred.length === 0 && message === work.message && !repo.signsCommits) return work;
  await stage(worktree, barred, 'before');
  // It signs here, since what runs the hooks may not read the user's keys.
  await git(worktree, [...COMMIT, '--amend', '--file=-'], { input: message });
  return (await readHead(worktree)).work;
}

/** Does what a person would: commits again once a hook has mended the files, and tries another message. */
async function commitWithAny(
  messages: readonly string[],
  commit: (message: string) => Promise<CommitFailure | undefined>,
  stageMended: () => Promise<boolean>,
): Promise<CommitFailure | undefined> {
  let first: CommitFailure | undefined;
  for (const message of messages) {
    let failure = await commit(message);
    if (failure?.fault === 'files' && (await stageMended())) failure = await commit(message);
    if (failure?.fault !== 'message') return failure;
    first ??= { ...failure, output: `${failure.output}\n\nThe message was:\n${message}`.trim() };
  }
  return first;
}

/** Stages what a hook has made of the work's own files. Says whether it has changed any. */
async function stageRewrites(worktree: Checkout, { changes }: CommitPlan): Promise<boolean> {
  const written = changes.filter(({ after }) => after.mode.startsWith('100'));
  const input = written.map(({ path }) => `${path}\0`).join('');
  await git(worktree, ['update-index', '--add', '--remove', '-z', '--stdin'], { input });
  const staged = await stagedChanges(worktree, 'HEAD');
  const now = new Map(staged.map(({ path, after }) => [path, after]));
  return written.some(
    ({ path, after }) => now.get(path)?.id !== after.id || now.get(path)?.mode !== after.mode,
  );
}

function objectionTo(
  { fault, hook, end, refused, output: detail }: CommitFailure,
  { cwd }: Checkout,
): Objection {
  const stopped = problemOfRefusals(hook ? `the ${hook} hook` : 'the commit', refused);
  if (stopped) return { kind: 'block', problem: { ...stopped, detail } };
  const resume = 'Then resume: the agent does not run again.';
  if (fault === 'tool' || fault === 'git') {
    const [reason, hint] =
      fault === 'tool'
        ? [
            `the ${hook} hook could not run`,
            `Install what it needs, or have worktree.setup install it in ${cwd}.`,
          ]
        : [`git commit ${end}`, `Mend what git reports in ${cwd}.`];
    return { kind: 'block', problem: { cause: 'hook', reason, hint: `${hint} ${resume}`, detail } };
  }
  const [reason, hint] =
    fault === 'files'
      ? [`the ${hook} hook refused the work`, `Mend the files in ${cwd}, or the hook. Then resume.`]
      : [`the ${hook} hook refused the commit message`, `Commit in ${cwd} with one that it takes. ${resume}`];
  return { kind: 'revise', feedback: feedbackOf({ cause: 'hook', reason, hint, detail }) };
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
