import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { PASS } from '@tasuki/run-contracts';
import { cleanEnvironment, git, tempFolder, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { blocked, commitFiles, filesChanged, sample, textOf } from '../../test/sample.ts';
import { prepareTaskWorktree, commitWork, handOver } from '../index.ts';

const require = createRequire(import.meta.url);
const message = 'Work';
const script = (code: string): string => `#!/bin/sh\n${code}\n`;
const NO_DEBUGGER = '! grep -l debugger a.txt || { echo "no debugger" >&2; exit 1; }';
const REFUSED = {
  kind: 'revise',
  feedback: {
    from: 'hook',
    text: 'the pre-commit hook refused the work',
    detail: expect.stringContaining('no debugger'),
  },
};

function installHusky(cwd: string): void {
  const program = join(dirname(require.resolve('husky')), 'bin.js');
  execFileSync(process.execPath, [program], { cwd, env: cleanEnvironment() });
}

test.each<[string, (root: string) => void, ((path: string) => void)?]>([
  ['husky’s, which no set-up installs', installHusky],
  ['husky’s, which set-up installs too', installHusky, installHusky],
  ['husky’s, which only set-up installs', () => {}, installHusky],
  [
    'husky’s, which the agent has deleted',
    installHusky,
    (path) => rmSync(join(path, '.husky/_'), { recursive: true, force: true }),
  ],
  ['tracked ones', (root) => git(root, 'config', 'core.hooksPath', 'hooks')],
  [
    'those at an absolute path',
    (root) => git(root, 'config', 'core.hooksPath', tempFolder({ 'pre-commit': script(NO_DEBUGGER) })),
  ],
  [
    'untracked ones',
    (root) => {
      writeFiles(root, { 'mine/pre-commit': script(NO_DEBUGGER) });
      git(root, 'config', 'core.hooksPath', 'mine');
    },
  ],
  [
    'those that the agent has switched off',
    (root) => writeFiles(root, { '.git/hooks/pre-commit': script(NO_DEBUGGER) }),
    (path) => git(path, 'config', 'core.hooksPath', '/dev/null'),
  ],
])('the hooks send bad work back and pass good work: %s', async (_, inCheckout, inFolder) => {
  const files = { '.husky/pre-commit': NO_DEBUGGER, 'hooks/pre-commit': script(NO_DEBUGGER) };
  const { path, notices, open } = await sample(files, inCheckout);
  const [task, isSetUp] = [await open(), inFolder === installHusky];
  await prepareTaskWorktree(task, { run: isSetUp ? async (cwd) => installHusky(cwd) : undefined });
  writeFiles(path, { 'a.txt': 'debugger\n' });
  if (!isSetUp) inFolder?.(path);
  const hadHusky = existsSync(join(path, '.husky/_'));
  expect(await commitWork(task, { message })).toMatchObject(REFUSED);
  expect(existsSync(join(path, '.husky/_'))).toBe(hadHusky);
  writeFiles(path, { 'a.txt': 'clean\n' });
  expect(await commitWork(task, { message })).toEqual(PASS);
  expect(task.progress.work?.files).toEqual(['a.txt']);
  if (!hadHusky) expect(notices).toEqual([]);
});

test.each([
  ['a missing program', script('no-such-linter')],
  ['a missing program, whose exit code is lost', script('no-such-linter || exit 1')],
  ['a missing interpreter', '#!/no/such/python\n'],
])('a hook with %s blocks, and is not held against the work', async (_, hook) => {
  const { root, edited } = await sample();
  writeFiles(root, { '.git/hooks/pre-commit': hook });
  const verdict = await commitWork(await edited({ 'a.txt': 'work\n' }), { message });
  expect(verdict).toMatchObject(blocked('hook', 'the pre-commit hook could not run'));
  expect(verdict).not.toHaveProperty('workAtFault');
});

test('a hook that mends a file and fails, as those of pre-commit do, gets a second commit', async () => {
  const { root, edited } = await sample();
  writeFiles(root, {
    '.git/hooks/pre-commit': script('grep -q tidy a.txt || { echo tidy > a.txt; exit 1; }'),
  });
  expect(await commitWork(await edited({ 'a.txt': 'work\n' }), { message })).toEqual(PASS);
  expect(git(root, 'show', 'task:a.txt')).toBe('tidy');
});

test('the user’s hooks do not reach a repository that one of them makes', async () => {
  const commit = 'git -c user.name=a -c user.email=a@b commit --allow-empty -m Inner';
  const inner = `test -z "$INNER" && unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE && cd ${tempFolder()} && git init && INNER=1 ${commit}`;
  const { edited } = await sample({}, (root) => {
    writeFiles(root, { 'mine/pre-commit': script(inner) });
    git(root, 'config', 'core.hooksPath', 'mine');
  });
  expect(await commitWork(await edited({ 'a.txt': 'work\n' }), { message })).toEqual(PASS);
});

describe('the message', () => {
  const conventional = (root: string): void =>
    writeFiles(root, {
      '.git/hooks/commit-msg': script('head -n 1 "$1" | grep -q "^feat: " || { echo "type it"; exit 1; }'),
    });

  test('of an agent’s one commit is kept, less any trailer of Tasuki’s, and outlasts a repair', async () => {
    const { path, edited } = await sample();
    const task = await edited();
    commitFiles(path, { 'one.txt': '' }, 'Add one\n\nWhy.\n\nTasuki-Task: other\nSigned-off-by: A <a@b>');
    await commitWork(task, { message });
    await handOver(task);
    writeFiles(path, { 'two.txt': '' });
    await commitWork(task, { message });
    expect(task.progress.work?.message).toBe('Add one\n\nWhy.\n\nSigned-off-by: A <a@b>');
  });

  test('of an agent is not lost when a hook refuses its files', async () => {
    const { path, edited } = await sample({}, (root) =>
      writeFiles(root, { '.git/hooks/pre-commit': script(NO_DEBUGGER) }),
    );
    const task = await edited({ 'a.txt': 'debugger\n' });
    git(path, 'commit', '--all', '--no-verify', '--message=Mine');
    expect(await commitWork(task, { message })).toMatchObject(REFUSED);
    writeFiles(path, { 'a.txt': 'clean\n' });
    await commitWork(task, { message });
    expect(task.progress.work?.message).toBe('Mine');
  });

  test('that is fixed gives way to the agent’s only if a hook refuses it', async () => {
    const { root, path, edited } = await sample({}, conventional);
    const task = await edited();
    commitFiles(path, { 'one.txt': '' }, 'feat: one');
    commitFiles(path, { 'two.txt': '' }, 'feat: two');
    expect(await commitWork(task, { message, fixedMessage: true })).toEqual(PASS);
    expect(git(root, 'log', '--format=%B', 'main..task')).toBe('feat: one\n\n- feat: two');
  });

  test('that a hook refuses goes back with its words, and the agent can give another', async () => {
    const { root, path, edited } = await sample({}, conventional);
    const task = await edited({ 'a.txt': 'work\n' });
    expect(await commitWork(task, { message })).toMatchObject({
      feedback: {
        text: 'the commit-msg hook refused the commit message',
        detail: 'type it\n\nThe message was:\nWork',
      },
    });
    expect(textOf(path, 'a.txt')).toBe('work\n');
    expect(await commitWork(task, { message, agentMessage: 'feat: work' })).toEqual(PASS);
    expect([task.progress.work?.message, filesChanged(root, 'main', 'task')]).toEqual([
      'feat: work',
      ['a.txt'],
    ]);
  });
});
