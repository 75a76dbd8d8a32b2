import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PASS } from '@tasuki/run-contracts';
import {
  cleanEnvironment,
  commitAll,
  git,
  tempFolder,
  tempRepository,
  writeFiles,
  type FileTree,
} from '@tasuki/test-kit';
import { expect } from 'vitest';
import {
  commitWork,
  createTaskWorktree,
  landByMerge,
  MergeQueue,
  openProgressFile,
  openRepository,
  prepareTaskWorktree,
  type TaskWorktree,
} from '../src/index.ts';

export const MARK = { id: 'one', hash: 'abc' };

const FILES = { '.gitignore': '.env\n*.log\nnode_modules/\n', 'a.txt': 'a\n', 'src/b.txt': 'b\n' };

/** A repository on `main`, and a task on the branch `task` with its worktree at `path`, through the main entry. */
export async function sample(files: FileTree = {}, configure?: (root: string) => void) {
  const [root, path] = [tempRepository({ ...FILES, ...files }), join(tempFolder(), 'task')];
  configure?.(root);
  const repo = await openRepository(root, cleanEnvironment());
  const notices: string[] = [];

  /** Each call knows only what is on disk, as a new process would. */
  const open = async (): Promise<TaskWorktree> =>
    createTaskWorktree(repo, await openProgressFile(repo, { branch: 'task', path }), {
      onNotice: (notice) => notices.push(notice),
    });
  const edited = async (work: FileTree = {}): Promise<TaskWorktree> => {
    const task = await open();
    expect(await prepareTaskWorktree(task)).toEqual(PASS);
    writeFiles(path, work);
    return task;
  };
  const committed = async (work: FileTree): Promise<TaskWorktree> => {
    const task = await edited(work);
    expect(await commitWork(task, { message: 'Work' })).toEqual(PASS);
    return task;
  };
  return { root, path, repo, notices, open, edited, committed };
}

/** Files that were committed before the rules by which git would now store them in another form. */
export const PHANTOMS = {
  files: { 'run.bat': 'a\r\nb\r\n', 'mixed.bat': 'a\r\nb\n', 'edited.bat': 'a\r\n', 'loud.up': 'quiet\n' },
  addRules: (root: string): void => {
    writeFiles(root, { '.gitattributes': '*.bat text eol=crlf\n*.up filter=upper\n' });
    git(root, 'add', '.gitattributes');
    git(root, 'commit', '--message=Rules');
    git(root, 'config', 'filter.upper.clean', 'tr a-z A-Z');
  },
};

export function land(task: TaskWorktree) {
  return new MergeQueue(task.repo).turn({ label: MARK.id }, (publish) =>
    landByMerge(task, { mark: MARK, message: 'Land', publish }),
  );
}

/** Gives the new commit. */
export function commitFiles(folder: string, files: FileTree, message = 'By hand'): string {
  writeFiles(folder, files);
  commitAll(folder, message);
  return git(folder, 'rev-parse', 'HEAD');
}

export function textOf(folder: string, path: string): string | undefined {
  return existsSync(join(folder, path)) ? readFileSync(join(folder, path), 'utf8') : undefined;
}

export function filesChanged(root: string, from: string, to: string): string[] {
  return git(root, 'diff', '--name-only', from, to).split('\n').filter(Boolean);
}

/** Matches a verdict that blocks. */
export function blocked(cause: string, reason: string): object {
  return { kind: 'block', problem: { cause, reason: expect.stringContaining(reason) } };
}
