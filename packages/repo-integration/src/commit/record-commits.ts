import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RepositoryProgress } from '@tasuki/run-contracts';
import { fieldsOf, git } from '../git/git.ts';
import { statOf } from '../git/hash-files.ts';
import type { Repository } from '../git/repository.ts';
import { changesBetween, commitTree, treeWith, type FileChange, type TreeEntry } from '../git/trees.ts';
import { baseOf, type TaskWorktree } from '../worktree/task-worktree.ts';

/** Files that the runner itself puts into git, as texts by path. They overwrite, and never conflict. */
export interface Records {
  message: string;
  files: Readonly<Record<string, string>>;
}

export type WorkBase = Pick<RepositoryProgress, 'start'> & { base: string };

/** What work on the commit `onto` sits on: that commit, or one more that holds the opening records. */
export async function baseOn(
  repo: Repository,
  onto: string,
  opening: Records | undefined,
): Promise<WorkBase> {
  if (!opening) return { base: onto };
  const { commit } = await commitRecords(repo, onto, opening);
  return { base: commit, start: { onto, message: opening.message, files: Object.keys(opening.files) } };
}

/** The task’s base, made again on another commit of the target. */
export async function moveBase(taskWorktree: TaskWorktree, onto: string): Promise<WorkBase> {
  const {
    repo,
    progress: { start },
  } = taskWorktree;
  if (!start) return { base: onto };
  const changes = (await changesBetween(repo, onto, baseOf(taskWorktree))).filter(({ path }) =>
    start.files.includes(path),
  );
  const { commit } = await commitChanges(repo, onto, changes, start.message);
  return { base: commit, start: { ...start, onto } };
}

export async function commitRecords(
  repo: Repository,
  parent: string,
  { message, files }: Records,
): Promise<{ commit: string; tree: string }> {
  const stored = await storeCopies(repo, files);
  const store = async ([path, input]: [string, string]): Promise<FileChange> => {
    const entry: TreeEntry = {
      mode: '100644',
      id:
        stored.get(path) ?? (await git(repo, ['hash-object', '-w', '--stdin', `--path=${path}`], { input })),
    };
    return { path, before: entry, after: entry };
  };
  return commitChanges(repo, parent, await Promise.all(Object.entries(files).map(store)), message);
}

/** A project may keep some records out of git, such as logs. */
export async function withoutIgnored(repo: Repository, records: Records): Promise<Records> {
  const entries = Object.entries(records.files);
  const input = entries.map(([path]) => `${path}\0`).join('');
  const ignored = fieldsOf(await git(repo, ['check-ignore', '-z', '--stdin'], { input, accept: [1] }));
  return { ...records, files: Object.fromEntries(entries.filter(([path]) => !ignored.includes(path))) };
}

/** Git takes one text at a time, but many files. Gives the ids of the records that the checkout has a true copy of. */
async function storeCopies(
  repo: Repository,
  files: Records['files'],
): Promise<Map<string, string | undefined>> {
  const hasCopy = (path: string): boolean => {
    const file = join(repo.cwd, path);
    return statOf(file)?.isFile() === true && readFileSync(file).equals(Buffer.from(files[path] ?? ''));
  };
  const paths = Object.keys(files).filter(hasCopy);
  if (paths.length === 0) return new Map();
  const ids = (await git(repo, ['hash-object', '-w', '--', ...paths], { accept: [128] })).split('\n');
  // The user may have changed or removed one while git read it.
  return new Map(paths.every(hasCopy) ? paths.map((path, index) => [path, ids[index] || undefined]) : []);
}

async function commitChanges(
  repo: Repository,
  parent: string,
  changes: readonly FileChange[],
  message: string,
): Promise<{ commit: string; tree: string }> {
  const tree = await treeWith(repo, parent, changes);
  return { tree, commit: await commitTree(repo, tree, [parent], message) };
}
