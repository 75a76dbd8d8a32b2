import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listTaskRuns } from '@tasuki/run-store';
import { commitAll, eventually, git, tempFolder, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { checks, testProject, type Act } from '../../test/project.ts';
import { findLandedTasks } from '../index.ts';

/** Does `act`, after the user has done something while the agent works. */
const meanwhile =
  (user: () => unknown, act: Act): Act =>
  async () => {
    await user();
    return act;
  };

test('a task lands as one merge, and is still done in a clone', async () => {
  const p = testProject({ checks: checks('test -f b.txt') });
  const outcome = await p.run(['echo b > b.txt; echo Added b.']);
  expect(outcome).toMatchObject({
    status: 'done',
    changedFiles: ['b.txt'],
    checked: true,
    commit: p.git('rev-parse', 'main'),
  });
  expect(p.git('log', '--first-parent', '--format=%s')).toBe('Merge task one: Do one\nStart');
  expect([p.read('b.txt'), p.git('status', '--porcelain'), p.strays()]).toEqual(['b\n', '', []]);
  expect(readFileSync(outcome.resultPath!, 'utf8')).toContain('- Added b.');
  expect(listTaskRuns(p.runsDir)).toMatchObject([{ taskId: 'one', status: 'done', runId: outcome.runId }]);

  const clone = tempFolder();
  git(clone, 'clone', '--quiet', p.repo, '.');
  expect([...(await findLandedTasks(clone, p.env))]).toEqual([
    ['one', { hash: 'h1', commit: p.git('rev-parse', 'main') }],
  ]);
});

test('a task that need not change anything, and does not, leaves an empty commit', async () => {
  const p = testProject();
  expect(await p.run(['true'], { changes: 'optional' })).toMatchObject({
    status: 'done',
    changedFiles: [],
    checked: false,
  });
  expect([p.git('log', '--format=%s'), p.landings()]).toEqual([
    'No change for task one: Do one\nStart',
    ['one'],
  ]);
});

test('odd ids and titles stay text, and do not collide', async () => {
  const p = testProject();
  const ids = ['Fix', 'fix', '..', 'a.lock', '-x', '日本語'];
  const title = '# $(touch pwned)\n\nTasuki-Task: other\nTasuki-Task-Hash: x';
  const pipeline = await p.open();
  await Promise.all(ids.map((id, n) => pipeline.run(p.task([`echo > "f ${n}*"`], { id, title }))));
  expect([...(await findLandedTasks(p.repo, p.env)).keys()].toSorted()).toEqual(ids.toSorted());
  expect(p.landed()).toHaveLength(ids.length + 1);
});

test('16 tasks of two runners all land', async () => {
  const p = testProject();
  const runners = [await p.open(), await p.open()];
  const outcomes = await Promise.all(
    Array.from({ length: 16 }, (_, n) => runners[n % 2]!.run(p.task([`echo ${n} > f${n}`], { id: `t${n}` }))),
  );
  expect(outcomes.filter(({ status }) => status !== 'done')).toEqual([]);
  expect([p.landed().length, p.calls.length, p.git('status', '--porcelain'), p.strays()]).toEqual([
    17,
    16,
    '',
    [],
  ]);
});

test('two runners of one task run its agent once', async () => {
  const p = testProject();
  const [task, runners] = [p.task(['echo b > b.txt']), [await p.open(), await p.open()]];
  const outcomes = await Promise.all(runners.map((runner) => runner.run(task)));
  expect([outcomes.map(({ status }) => status), p.landings()]).toEqual([['done', 'done'], ['one']]);
});

describe('the user’s checkout', () => {
  test('keeps staged and unstaged changes to other files', async () => {
    const p = testProject();
    p.sh(
      'echo mine > s.txt; git add s.txt; echo edit > a.txt; git config merge.autoStash true; git config merge.ff false',
    );
    expect(await p.run(['echo b > b.txt'])).toMatchObject({ status: 'done' });
    expect([p.git('status', '--porcelain'), p.landed()]).toEqual([' M a.txt\nA  s.txt', ['a.txt', 'b.txt']]);
  });

  const fork =
    'git switch -qc side; echo x > c.txt; git add .; git commit -qm X; git switch -q main; echo y > c.txt; git add .; git commit -qm Y';
  test.each([
    ['a staged file', 'echo mine > a.txt; git add a.txt', 'git reset -q --hard', 'a.txt'],
    ['an ignored file', 'echo b.txt > .git/info/exclude; echo mine > b.txt', 'rm b.txt', 'b.txt'],
    ['a merge', `${fork}; git merge side || true`, 'git merge --abort', 'a merge is in progress'],
    ['a rebase', `${fork}; git rebase side || true`, 'git rebase --abort', 'a rebase is in progress'],
    ['a lock', 'touch .git/index.lock', 'rm .git/index.lock', 'index.lock'],
  ])(
    'with %s in the way is untouched, and the task resumes without its agent',
    async (_, mess, tidy, reason) => {
      const p = testProject();
      const state = () =>
        p.sh('git --no-optional-locks status; git rev-parse main; cat *.txt; ls .git/*.lock || true');
      let before = '';
      const user = () => (p.sh(mess), (before = state()));
      const outcome = await p.run([meanwhile(user, 'echo new > a.txt; echo b > b.txt; git add -f b.txt')]);
      expect(outcome).toMatchObject({
        status: 'blocked',
        stage: 'integrate',
        cause: 'checkout',
        reason: expect.stringContaining(reason),
      });
      expect(state()).toBe(before);
      p.sh(tidy);
      expect(await p.run([])).toMatchObject({ status: 'done' });
      expect([p.read('a.txt'), p.landings()]).toEqual(['new\n', ['one']]);
    },
  );

  test('may switch branch: work lands where it started', async () => {
    const p = testProject();
    await p.run([meanwhile(() => p.git('switch', '-qc', 'other'), 'echo b > b.txt')]);
    expect([p.landed('main'), p.landed('other'), p.git('status', '--porcelain')]).toEqual([
      ['a.txt', 'b.txt'],
      ['a.txt'],
      '',
    ]);
  });

  test('may move the target to another worktree, whose files then follow', async () => {
    const [p, second] = [testProject(), tempFolder()];
    await p.run([
      meanwhile(() => p.sh(`git switch -qc other; git worktree add -q ${second} main`), 'echo b > b.txt'),
    ]);
    expect([existsSync(join(second, 'b.txt')), git(second, 'status', '--porcelain')]).toEqual([true, '']);
  });

  test('may drop a commit, which does not come back', async () => {
    const p = testProject();
    p.commit({ 'secret.txt': 'x' });
    await p.run([meanwhile(() => p.git('reset', '--hard', 'HEAD~1'), 'echo b > b.txt')]);
    expect([p.landed(), p.git('log', '--format=%s')]).toEqual([
      ['a.txt', 'b.txt'],
      expect.not.stringContaining('By the user'),
    ]);
  });

  test('is not reached through git’s variables', async () => {
    const p = testProject({ checks: checks('test -z "$GIT_DIR$GIT_INDEX_FILE"') });
    const pipeline = await p.open({
      GIT_DIR: join(p.repo, '.git'),
      GIT_INDEX_FILE: join(p.repo, '.git/index'),
    });
    expect(await pipeline.run(p.task(['echo b > b.txt']))).toMatchObject({
      status: 'done',
      changedFiles: ['b.txt'],
    });
  });
});

describe('a target that has moved', () => {
  const clash = (p: ReturnType<typeof testProject>) =>
    meanwhile(() => p.commit({ 'a.txt': 'theirs\n' }), 'echo ours > a.txt');

  test('with a conflict goes back to the agent, with the markers', async () => {
    const p = testProject({ repairs: 1 });
    expect(await p.run([clash(p), 'grep -q "^<<<<<<<" a.txt; echo both > a.txt'])).toMatchObject({
      status: 'done',
    });
    expect(p.calls[1]!.prompt).toContain('CONFLICT (content): Merge conflict in a.txt');
    expect([p.read('a.txt'), p.git('log', '-p')]).toEqual(['both\n', expect.not.stringContaining('<<<<<<<')]);
  });

  test.each(['true', 'echo more >> a.txt'])(
    'never gets markers from a repair that does `%s`',
    async (repair) => {
      const p = testProject({ repairs: 1 });
      expect(await p.run([clash(p), repair])).toMatchObject({
        status: 'blocked',
        cause: 'conflict',
        reason: expect.stringContaining('a.txt'),
      });
      expect(p.read('a.txt')).toBe('theirs\n');
    },
  );

  test('with a conflict and no repair blocks, until a person merges', async () => {
    const p = testProject({ protect: ['ci.yml'] });
    const outcome = await p.run([meanwhile(() => p.commit({ 'ci.yml': 'x' }), clash(p))]);
    expect(outcome).toMatchObject({
      status: 'blocked',
      cause: 'conflict',
      reason: expect.stringContaining('conflict with main in a.txt'),
    });
    p.sh('git merge main || true; echo both > a.txt; git commit -qam Resolve', p.worktree());
    expect(await p.run([])).toMatchObject({ status: 'done', changedFiles: ['a.txt'] });
  });

  test('never fails its checks, although each side passes alone', async () => {
    const p = testProject(
      { repairs: 1, checks: checks('for f in call-*; do grep -qx "$(cat $f)" name || exit 1; done') },
      { name: 'old\n', 'call-a': 'old\n' },
    );
    const rename = () => p.run(['echo new > name; echo new > call-a'], { id: 'rename' });
    const outcome = await p.run([meanwhile(rename, 'echo old > call-b'), 'cp name call-b']);
    expect([outcome.status, p.read('call-b'), p.landings()]).toEqual(['done', 'new\n', ['one', 'rename']]);
  });

  test('is set up again before failed checks are held against the work', async () => {
    const p = testProject({ checks: checks('test "$(cat deps)" = "$(cat installed)"') }, { deps: '1' });
    p.settings.worktree.setup = { command: 'cp deps installed', timeoutMs: 60_000 };
    expect(await p.run([meanwhile(() => p.commit({ deps: '2' }), 'echo b > b.txt')])).toMatchObject({
      status: 'done',
    });
    expect(p.landed()).toEqual(['b.txt', 'deps']);
  });
});

describe('a task that waits to land', () => {
  test('can be cancelled while another holds the queue', async () => {
    const hold = 'if test -f moved; then touch $OUT/held; until test -f $OUT/go; do sleep 0.05; done; fi';
    const p = testProject({ checks: checks(`test $TASUKI_TASK_ID != first || { ${hold}; }`) });
    const [pipeline, cancel] = [await p.open(), new AbortController()];
    const first = pipeline.run(
      p.task([meanwhile(() => p.commit({ moved: '' }), 'echo > f')], { id: 'first' }),
    );
    await eventually(() => p.noted('held').length);
    p.takeStages();
    const second = pipeline.run(p.task(['echo > g']), { signal: cancel.signal });
    await eventually(() => p.takeStages().includes('integrate'));
    cancel.abort();
    expect(await second).toMatchObject({ status: 'interrupted', stage: 'integrate' });
    p.sh('touch $OUT/go');
    expect([(await first).status, p.landings()]).toEqual(['done', ['first']]);
  });

  test('does not land once it is no longer wanted', async () => {
    const p = testProject();
    expect(await p.run(['echo > g'], {}, { mayLand: () => false })).toMatchObject({ status: 'interrupted' });
    expect(p.landings()).toEqual([]);
  });
});

describe('land: branch', () => {
  test('stops at checked branches, and a dependant starts from them', async () => {
    const p = testProject({ land: 'branch' });
    for (const id of ['x', 'y'])
      expect(await p.run([`echo > ${id}`], { id })).toMatchObject({ branch: `tasuki/${id}` });
    const outcome = await p.run(['cat x y > z'], { id: 'z' }, { startFrom: ['tasuki/x', 'tasuki/y'] });
    expect(outcome).toMatchObject({
      status: 'done',
      changedFiles: ['z'],
      commit: p.git('rev-parse', 'tasuki/z'),
    });
    expect([p.landed(), p.landed('tasuki/z'), existsSync(p.worktree('z'))]).toEqual([
      ['a.txt'],
      ['a.txt', 'x', 'y', 'z'],
      false,
    ]);

    p.git('merge', 'tasuki/x');
    const clone = tempFolder();
    git(clone, 'clone', '--quiet', p.repo, '.');
    const found = Object.fromEntries(await findLandedTasks(clone, p.env));
    expect([found.x, found.y?.branch]).toEqual([
      { hash: 'h1', commit: p.git('rev-parse', 'main') },
      'origin/tasuki/y',
    ]);
  });

  test('blocks before any agent if the dependencies conflict', async () => {
    const p = testProject({ land: 'branch' });
    for (const id of ['x', 'y']) await p.run([`echo ${id} > a.txt`], { id });
    expect(await p.run([], {}, { startFrom: ['tasuki/x', 'tasuki/y'] })).toMatchObject({
      stage: 'prepare',
      cause: 'conflict',
    });
  });

  test('never deletes a branch that is being reviewed', async () => {
    const p = testProject({ land: 'branch' });
    const pipeline = await p.open();
    await pipeline.run(p.task(['echo > x']));
    p.git('switch', 'tasuki/one');
    expect(await pipeline.run(p.task([]), { restart: true })).toMatchObject({
      status: 'blocked',
      reason: expect.stringContaining('is checked out in'),
    });
    expect(p.git('status', '--porcelain')).toBe('');
  });
});

describe('openPipeline', () => {
  test.each([
    ['rm -rf .git', 'is not in a git repository'],
    ['git checkout -q --orphan empty', 'has no commit yet'],
    ['git checkout -q --detach', 'HEAD is detached'],
    ['git config --remove-section user; git config user.useConfigOnly true', 'no identity'],
  ])('refuses after `%s`, and writes nothing', async (script, cause) => {
    const p = testProject();
    p.sh(script);
    await expect(p.open()).rejects.toThrow(cause);
    expect(existsSync(p.runsDir)).toBe(false);
  });

  test('refuses an old git', async () => {
    const p = testProject();
    p.wrapGit('test $1 != version || { echo git version 2.37.1; exit; }');
    await expect(p.open()).rejects.toThrow('git version 2.37.1 is too old');
  });
});

test('the base is checked away from the user’s files, and a pass is remembered for its tree', async () => {
  const p = testProject({ checks: checks('echo ran >> $OUT/runs; cat a.txt; ! grep -q broken a.txt') });
  const pipeline = await p.open();
  writeFiles(p.repo, { 'a.txt': 'broken\n' });
  expect([await pipeline.checkBase(), await pipeline.checkBase(), p.noted('runs')]).toEqual([
    { passed: true },
    { passed: true },
    ['ran'],
  ]);
  commitAll(p.repo, 'Break it');
  expect(await pipeline.checkBase()).toMatchObject({
    passed: false,
    reason: expect.stringMatching(/check c1 exited with code 1[^]*\nbroken/),
  });
  expect([p.strays(), listTaskRuns(p.runsDir)]).toEqual([[], []]);
});

test('a no-break space in a check that fails is named', async () => {
  const pipeline = await testProject({ checks: checks('cat\u00a0a.txt') }).open();
  expect(await pipeline.checkBase()).toMatchObject({
    reason: expect.stringContaining('exited with code 127, and has a no-break space'),
  });
});
