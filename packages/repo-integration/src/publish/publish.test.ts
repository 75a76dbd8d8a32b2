import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readlinkSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { PASS, type CommandRunner } from '@tasuki/run-contracts';
import { localCommands } from '@tasuki/run-system';
import { git, tempFolder, writeFiles, type FileTree } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { blocked, land, MARK, PHANTOMS, sample, textOf } from '../../test/sample.ts';
import { commitWork, foreseeRefusal, landByMerge, MergeQueue } from '../index.ts';

const WORK = { 'a.txt': 'all of the work\n', 'new/c.txt': 'c\n', 'z.txt': 'z\n' };
const RECORD = '.git/tasuki/merge/publish.json';

/** As a runner and its git leave the checkout, when both die after writing these files. */
async function cutShort(written: FileTree) {
  const { root, repo, committed } = await sample();
  const task = await committed(WORK);
  const [from, to] = git(root, 'rev-parse', 'main', 'task').split('\n');
  const publisher = { pid: spawnSync('true').pid };
  const record = { version: 1, branch: 'main', from, to, checkout: root, publisher };
  writeFiles(root, { [RECORD]: JSON.stringify(record), '.git/index.lock': '', ...written });
  const nextTurn = () =>
    new MergeQueue(repo).turn({ label: 'next' }, async () => git(root, 'status', '--short'));
  return { root, task, nextTurn };
}

test('a git that is killed halfway has its files put back and its lock removed', async () => {
  const { root, committed } = await sample();
  const task = await committed(WORK);
  // Git writes files in order, so it dies with the first two written.
  git(root, 'config', 'filter.fatal.smudge', 'cp a.txt .git/seen; kill -9 $PPID');
  writeFiles(root, { '.git/info/attributes': 'z.txt filter=fatal\n' });
  expect(await land(task)).toMatchObject(blocked('checkout', 'git could not move main'));
  expect(textOf(root, '.git/seen')).toBe(WORK['a.txt']);
  expect([git(root, 'status', '--short'), existsSync(join(root, 'new'))]).toEqual(['', false]);
  git(root, 'config', '--unset', 'filter.fatal.smudge');
  expect(await land(task)).toEqual(PASS);
});

test('the next turn first undoes a dead runner’s half landing, a torn file included', async () => {
  const { root, task, nextTurn } = await cutShort({
    'a.txt': 'all of',
    'new/c.txt': 'c\n',
    'src/b.txt': 'mine\n',
  });
  expect(await nextTurn()).toBe(' M src/b.txt');
  expect(textOf(root, RECORD)).toBeUndefined();
  expect(await land(task)).toEqual(PASS);
});

test('a file that the user has edited since stays, and blocks the queue until it is put back', async () => {
  const { root, nextTurn } = await cutShort({ 'a.txt': 'mine\n', 'new/c.txt': 'c\n' });
  expect(await nextTurn()).toMatchObject(blocked('checkout', 'neither the old content nor the new: a.txt'));
  expect(textOf(root, 'a.txt')).toBe('mine\n');
  git(root, 'restore', 'a.txt');
  expect(await nextTurn()).toBe('');
});

test('records land with the work, and replace their uncommitted copies in the checkout', async () => {
  const { root, repo, committed } = await sample();
  const task = await committed(WORK);
  writeFiles(root, { 'state.txt': 'running\n' });
  const records = { message: 'Records', files: { 'state.txt': 'done\n', 'run.log': 'ignored\n' } };
  const verdict = await new MergeQueue(repo).turn({ label: 'one' }, (publish) =>
    landByMerge(task, { mark: MARK, message: 'Land', publish, records }),
  );
  expect(verdict).toEqual(PASS);
  expect([textOf(root, 'state.txt'), textOf(root, 'run.log')]).toEqual(['done\n', undefined]);
  expect(git(root, 'status', '--short')).toBe('');
});

test.each([
  ['switch -q side', 'rev-parse refs/heads/main'],
  ['switch -q side', 'read-tree'],
  ['switch -q side', 'update-ref -m'],
  ['switch -qc new', 'rev-parse refs/heads/main'],
  ['switch -qc new', 'read-tree'],
  ['switch -qc new', 'update-ref -m'],
])(
  'the user’s `git %s`, just before `git %s`, brings no work onto another branch',
  async (switching, step) => {
    const { root, repo, committed } = await sample();
    const task = await committed(WORK);
    git(root, 'branch', 'side');
    const [start, wrapper, out] = [git(root, 'rev-parse', 'main'), join(repo.env.PATH!, 'git'), tempFolder()];
    const real = readlinkSync(wrapper);
    rmSync(wrapper);
    const once = `test -e ${out}/hit || { touch ${out}/hit; env -u GIT_INDEX_FILE ${real} ${switching} 2>/dev/null; }`;
    writeFiles(repo.env.PATH!, {
      git: `#!/bin/sh\ncase "$*" in "${step}"*) ${once};; esac\nexec ${real} "$@"\n`,
    });

    expect([await land(task), textOf(out, 'hit')]).toEqual([PASS, '']);
    expect(
      git(root, 'branch', '--list', 'side', 'new', '--no-contains', 'main^2', '--format=%(objectname)'),
    ).toMatch(new RegExp(`^(${start}\n?)+$`));
    expect(git(root, 'branch', '--contains', 'main^2', '--format=%(refname:short)')).toBe('main');
    expect(git(root, 'status', '--short')).toBe('');
  },
);

test('a landing that the user resets at once has landed, and is not tried again', async () => {
  const { root, repo, committed } = await sample();
  const task = await committed(WORK);
  const wrapper = join(repo.env.PATH!, 'git');
  const [start, real] = [git(root, 'rev-parse', 'main'), readlinkSync(wrapper)];
  rmSync(wrapper);
  const reset = `case "$*" in "update-ref -m"*) ${real} update-ref refs/heads/main ${start};; esac`;
  writeFiles(repo.env.PATH!, { git: `#!/bin/sh\n${real} "$@" || exit\n${reset}\n` });
  expect([await land(task), git(root, 'rev-parse', 'main')]).toEqual([PASS, start]);
});

test('files that only seem changed, or differ only in mode or time, do not block a landing', async () => {
  const { root, path, repo, edited } = await sample(PHANTOMS.files, PHANTOMS.addRules);
  const task = await edited({ ...WORK, 'run.bat': 'new\r\n', 'src/b.txt': 'new\n' });
  rmSync(join(path, 'loud.up'));
  await commitWork(task, { message: 'Work' });
  for (const file of ['run.bat', 'loud.up', 'src/b.txt']) utimesSync(join(root, file), 1, 1);
  chmodSync(join(root, 'a.txt'), 0o755);
  expect(await foreseeRefusal(repo, 'main', task.progress.work!.files)).toBeUndefined();
  expect(await land(task)).toEqual(PASS);
  expect(['a.txt', 'run.bat', 'loud.up'].map((file) => textOf(root, file))).toEqual([
    WORK['a.txt'],
    'new\r\n',
    undefined,
  ]);
  expect(statSync(join(root, 'a.txt')).mode & 0o777).toBe(0o755);
});

test('an ignored file where the work needs a folder is not overwritten', async () => {
  const { root, committed } = await sample();
  const task = await committed(WORK);
  writeFiles(root, { '.git/info/exclude': 'new\n', new: 'mine' });
  expect(await land(task)).toMatchObject(blocked('checkout', ': new'));
  expect(textOf(root, 'new')).toBe('mine');
});

test('a landing runs no hook but the one that guards the branch, and that through the runner', async () => {
  const out = tempFolder();
  const hook = `#!/bin/sh\necho "\${0##*/} $1 $PURPOSE" >> ${out}/ran\ntest ! -e ${out}/veto\n`;
  const { root, repo, committed } = await sample({}, (top) => git(top, 'config', 'core.hooksPath', 'hooks'));
  const task = await committed({ 'hooks/post-merge': hook, 'hooks/post-index-change': hook });
  rmSync(join(out, 'ran'), { force: true });
  writeFiles(root, { 'hooks/reference-transaction': hook });
  const commands: CommandRunner = {
    start: (command) =>
      localCommands.start({ ...command, env: { ...command.env, PURPOSE: command.purpose } }),
  };
  const landing = () =>
    new MergeQueue(repo, undefined, commands).turn({ label: 'one' }, (publish) =>
      landByMerge(task, { mark: MARK, message: 'Land', publish }),
    );
  writeFiles(out, { veto: '' });
  expect(await landing()).toMatchObject(blocked('checkout', 'git could not move main'));
  rmSync(join(out, 'veto'));
  expect(await landing()).toEqual(PASS);
  expect(textOf(out, 'ran')?.trim().split('\n')).toEqual(
    ['prepared', 'aborted', 'prepared', 'committed'].map((state) => `reference-transaction ${state} hook`),
  );
});
