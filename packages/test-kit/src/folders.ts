import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Text by relative path. A file that starts with `#!` is made executable. */
export type FileTree = Record<string, string>;

/** A folder that is removed when the current test ends. */
export function tempFolder(files: FileTree = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'tasuki-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  writeFiles(folder, files);
  return folder;
}

/** A real repository on branch `main`, with the files in its one commit. */
export function tempRepository(files: FileTree = { 'README.md': '# Sample\n' }): string {
  const folder = tempFolder(files);
  git(folder, 'init', '--quiet', '--initial-branch=main');
  writeFileSync(
    join(folder, '.git/config'),
    '[user]\n\tname = Test\n\temail = test@example.invalid\n[commit]\n\tgpgsign = false\n[gc]\n\tauto = 0\n',
    { flag: 'a' },
  );
  commitAll(folder, 'Start');
  return folder;
}

export function writeFiles(folder: string, files: FileTree): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}

export function commitAll(repository: string, message: string): void {
  git(repository, 'add', '--all');
  git(repository, 'commit', '--quiet', '--allow-empty', '--message', message);
}

export function git(cwd: string, ...args: string[]): string {
  // `npm run test:reftable` sets the format of every repository that a test makes.
  const { PATH, GIT_DEFAULT_REF_FORMAT } = process.env;
  const env = { PATH, GIT_DEFAULT_REF_FORMAT, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
}

/** The folder of the task that works on the branch. */
export function worktreeOf(repository: string, branch: string): string {
  const linked = git(repository, 'for-each-ref', '--format=%(worktreepath)', `refs/heads/${branch}`);
  if (linked) return linked;
  const file = join(repository, '.tasuki/runs/tasks', basename(branch), 'checkpoint.json');
  return JSON.parse(readFileSync(file, 'utf8')).workspace.project.worktree;
}

/** Git's folders for those of the repository's private folders that a task, a call or a worker still has. */
export function foldersInUse(repository: string): string[] {
  const all = join(repository, '.git/tasuki/folders');
  return (existsSync(all) ? readdirSync(all) : [])
    .map((name) => join(all, name))
    .filter((folder) => existsSync(join(folder, 'tasuki-local-files.json')));
}

/** The default folder of worktrees, for the one repository that has used this environment. */
export function worktreesDir({ HOME = '' }: NodeJS.ProcessEnv): string {
  const all = join(HOME, '.local/state/tasuki/worktrees');
  return join(all, ...readdirSync(all));
}
