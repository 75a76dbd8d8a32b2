import { cpSync, existsSync, readdirSync, realpathSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, isAlive, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { checks, crash, stopBeforeCommit, testProject } from '../../test/project.ts';

test.each([
  ['before', ''],
  ['after', '$GIT "$@";'],
])('a Ctrl-C that ends any one git call %s its effect costs no work', async (_, effect) => {
  const p = testProject({ checks: checks('echo > junk') });
  const acts = [() => (p.commit({ 'user.txt': '' }), 'echo b > b.txt; echo x > x')];
  const [pipeline, task] = [await p.open(), p.task(acts, { paths: ['b.txt'] })];
  // Each kind of call is cut once, whenever it first comes. The test's own calls do not pass here.
  p.wrapGit(`mark="$OUT/$(echo "$*" | sed 's/[0-9a-f]\\{40\\}//g' | tr -cd a-z | cut -c1-60)"
    case "$*" in *--file=-*) ;; *) test -n "$NESTED" || test -e "$mark" || { touch "$mark"; ${effect} kill -INT $$; };; esac; export NESTED=1`);
  const statuses = [];
  do statuses.push((await pipeline.run(task)).status);
  while (statuses.at(-1) !== 'done' && statuses.length < 60);
  // Only the fast-forward is out of a terminal's reach, and so is not taken for a Ctrl-C.
  expect(statuses.filter((status) => status !== 'interrupted').join()).toMatch(/^(blocked,)?done$/);
  expect(statuses.length).toBeGreaterThan(10);
  expect([p.landings(), p.landed(), p.calls.length, p.strays()]).toEqual([
    ['one'],
    ['a.txt', 'b.txt', 'user.txt'],
    1,
    [],
  ]);
});

test('a cancel ends a running check, and what that wrote is not taken for work', async () => {
  const p = testProject({
    checks: checks('test -e $OUT/pid || { echo > junk; echo $$ > $OUT/pid; sleep 600; }'),
  });
  const cancel = new AbortController();
  const running = p.run(['echo b > b.txt'], {}, { signal: cancel.signal });
  await eventually(() => p.noted('pid')[0]);
  cancel.abort();
  expect(await running).toMatchObject({ status: 'interrupted', stage: 'parent_validation' });
  expect(isAlive(Number(p.noted('pid')[0]))).toBe(false);
  expect(await p.run([])).toMatchObject({ status: 'done', changedFiles: ['b.txt'] });
});

test('locks that a killed git left in the worktree are cleared', async () => {
  const p = testProject();
  await p.run(['echo b > b.txt'], {}, { mayLand: () => false });
  p.commit({ moved: '' });
  const [own = ''] = readdirSync(join(p.repo, '.git/tasuki/folders'));
  writeFiles(join(p.repo, '.git'), {
    [`tasuki/folders/${own}/index.lock`]: '',
    [`tasuki/folders/${own}/HEAD.lock`]: '',
    'refs/heads/tasuki/one.lock': '',
  });
  expect([(await p.run([])).status, p.strays()]).toEqual(['done', []]);
});

test.for(['outside', 'inside'])(
  'a moved repository goes on with the work in a worktree %s it',
  async (place) => {
    const [p, moved] = [testProject(), testProject()];
    if (place === 'inside') p.settings.worktree.baseDir = join(p.runsDir, 'worktrees');
    await p.run([`echo b > b.txt; ${stopBeforeCommit(p.repo)}`]);
    rmSync(moved.repo, { recursive: true });
    renameSync(p.repo, moved.repo);
    expect(await moved.run([])).toMatchObject({ status: 'done', changedFiles: ['b.txt'] });
    expect([moved.strays(), existsSync(p.repo)]).toEqual([[], false]);
  },
);

test('a copy of the repository goes on in a folder of its own, and so does the original', async () => {
  const [p, copy] = [testProject(), testProject()];
  await p.run([({ cwd }) => (p.sh('echo half > b.txt', cwd), crash)]);
  rmSync(copy.repo, { recursive: true });
  cpSync(p.repo, copy.repo, { recursive: true, verbatimSymlinks: true });
  copy.settings.worktree.baseDir = p.settings.worktree.baseDir;
  expect(await copy.run(['test ! -e b.txt; touch c.txt'])).toMatchObject({
    status: 'done',
    changedFiles: ['c.txt'],
  });
  expect(await p.run(['true'])).toMatchObject({ status: 'done', changedFiles: ['b.txt'] });
});

test('work that failed its checks outlives its folder, and no agent runs again', async () => {
  const p = testProject({ checks: checks('test ! -e b.txt || test -e $OUT/mended') });
  expect(await p.run(['echo b > b.txt'])).toMatchObject({ cause: 'checks' });
  p.sh(`touch $OUT/mended; rm -rf ${p.settings.worktree.baseDir}`);
  expect(await p.run([])).toMatchObject({ status: 'done', changedFiles: ['b.txt'] });
});

test('a target that was renamed is named, and the task lands once it is back', async () => {
  const p = testProject();
  await p.run([() => (writeFiles(p.repo, { 'b.txt': 'mine' }), 'echo b > b.txt')]);
  p.sh('rm b.txt; git branch -m main trunk');
  expect(await p.run([])).toMatchObject({ status: 'blocked', reason: 'the branch main does not exist' });
  p.git('branch', 'main');
  expect([(await p.run([])).status, p.landings()]).toEqual(['done', ['one']]);
});

test('checked work outlives its worktree, and unchecked work is never taken for no change', async () => {
  const p = testProject({ checks: checks('test -f b.txt') });
  await p.run(['echo b > b.txt'], {}, { mayLand: () => false });
  rmSync(realpathSync(p.worktree()), { recursive: true });
  expect(await p.run([])).toMatchObject({ status: 'done', changedFiles: ['b.txt'] });

  await p.run([`echo c > c.txt; ${stopBeforeCommit(p.repo)}`], { id: 'two' });
  rmSync(p.worktree('two'), { recursive: true });
  expect(await p.run(['echo c > c.txt'], { id: 'two' })).toMatchObject({
    status: 'done',
    changedFiles: ['c.txt'],
  });
});

test.each([
  ['the worktree is deleted', 'echo > c.txt', 'rm -r "$PWD"'],
  [
    'a merge of the target is undone',
    'git tag before; git pull -q --no-rebase $REPO main',
    'git reset -q --hard before',
  ],
])('no work is lost if, after a hook has refused an edit by hand, %s', async (_, edit, undo) => {
  const p = testProject();
  await p.run(['echo b > b.txt'], {}, { mayLand: () => false });
  p.commit({ 'user.txt': '' });
  p.sh(`REPO=${p.repo}; ${edit}`, p.worktree());
  writeFiles(p.repo, { '.git/hooks/pre-commit': '#!/bin/sh\ntest -e $OUT/mended\n' });
  expect(await p.run([])).toMatchObject({ cause: 'hook' });
  p.sh(`touch $OUT/mended; ${undo}`, p.worktree());
  expect([(await p.run([])).status, p.landed()]).toEqual(['done', ['a.txt', 'b.txt', 'user.txt']]);
});

describe('a fast-forward that is killed', () => {
  const work = 'echo new > a.txt; mkdir d; echo b > d/b.txt; echo c > c.txt; rm gone.txt';
  /** The whole publisher dies, as in a power cut. */
  function killedAfter(script: string, command = 'read-tree -m') {
    const p = testProject({}, { 'a.txt': 'a\n', 'gone.txt': 'g\n', 'mine.txt': '' });
    p.sh('echo mine > mine.txt; git add mine.txt');
    p.wrapGit(
      `case "$*" in "${command}"*) test -e $OUT/hit || { touch $OUT/hit; for to; do :; done; ${script}; kill -KILL $PPID $$; };; esac`,
    );
    return p;
  }

  test.each([
    'touch .git/index.lock; rm gone.txt a.txt; mkdir d; echo b > d/b.txt; : > c.txt',
    '$GIT read-tree -mu HEAD $to; mv $GIT_INDEX_FILE .git/index; touch .git/HEAD.lock .git/refs/heads/main.lock',
  ])('after `%s` is rolled back, and lands on resume', async (script) => {
    const p = killedAfter(script);
    expect(await p.run([work])).toMatchObject({ status: 'blocked', cause: 'checkout' });
    expect([p.git('status', '--porcelain'), existsSync(join(p.repo, 'd'))]).toEqual(['M  mine.txt', false]);
    expect(await p.run([])).toMatchObject({ status: 'done' });
    expect([p.git('status', '--porcelain'), p.landings(), p.strays()]).toEqual(['M  mine.txt', ['one'], []]);
  });

  test('after it has moved the branch counts as landed', async () => {
    const p = killedAfter('$GIT "$@"; touch .git/HEAD.lock', 'update-ref -m');
    expect([(await p.run([work])).status, p.landings(), p.strays()]).toEqual(['done', ['one'], []]);
  });

  test('leaves another’s index lock alone once it has moved the branch', async () => {
    const p = killedAfter('$GIT "$@"; : > .git/index.lock', 'update-ref -m');
    expect([(await p.run([work])).status, p.strays()]).toEqual(['done', ['index.lock']]);
  });

  test('leaves a file alone that holds neither side, and says so', async () => {
    const p = killedAfter('echo c > c.txt; echo typed > a.txt');
    expect(await p.run([work])).toMatchObject({
      reason: expect.stringMatching(/neither the old content nor the new: a.txt$/),
    });
    expect(p.read('a.txt')).toBe('typed\n');
    p.git('restore', 'a.txt');
    expect(await p.run([])).toMatchObject({ status: 'done' });
  });

  test('leaves a lock alone that is older than itself', async () => {
    const p = killedAfter('true');
    p.sh('touch .git/index.lock');
    utimesSync(join(p.repo, '.git/index.lock'), 1, 1);
    expect(await p.run([work])).toMatchObject({ status: 'blocked' });
    expect(existsSync(join(p.repo, '.git/index.lock'))).toBe(true);
  });
});
