import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, tempFolder, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { checks, testProject, type Act } from '../../../test/project.ts';

const containing = (text: string) => expect.stringContaining(text);
const timed = (command: string) => ({ command, timeoutMs: 60_000 });
const meanwhile =
  (user: () => unknown, act: Act): Act =>
  async () => (await user(), act);

describe('checks see only what lands', () => {
  test('an ignored file of the agent’s does not make them pass', async () => {
    const p = testProject({ checks: checks('cat build/part') }, { '.gitignore': 'build/\n' });
    const outcome = await p.run(['mkdir build; echo > build/part; echo > b']);
    expect(outcome).toMatchObject({ status: 'blocked', cause: 'checks' });
  });

  test.for([[['true']], [[]]])(
    'a set-up that fails on the work goes back, with checks %j',
    async ([commands]) => {
      const p = testProject({ checks: checks(...commands), repairs: 1 }, { deps: '1\n', lock: '1\n' });
      p.settings.worktree.setup = timed('grep -qf deps lock || { echo stale lock; false; }');
      const outcome = await p.run(['echo 2 > deps', 'grep -q "stale lock" .tasuki-logs/*; echo 2 > lock']);
      expect(outcome).toMatchObject({ status: 'done', changedFiles: ['deps', 'lock'] });
    },
  );

  test('a check that regenerates a file hides nothing from the next, and is told where it belongs', async () => {
    const p = testProject(
      { checks: checks('cp a.txt copy', 'grep -qf a.txt copy') },
      { 'a.txt': 'a\n', copy: 'a\n' },
    );
    const outcome = await p.run(['echo b > a.txt']);
    expect(outcome).toMatchObject({
      status: 'blocked',
      reason: expect.stringMatching(/c2 exited with code 1;.*c1 changed copy.*"fix:"/),
    });
  });

  test('a check that looks for what the one before it has changed still finds that', async () => {
    const p = testProject(
      { checks: checks('cp a.txt copy', 'git diff --exit-code') },
      { 'a.txt': 'a\n', copy: 'a\n' },
    );
    expect(await p.run(['echo b > a.txt'])).toMatchObject({
      status: 'blocked',
      reason: containing('c2 exited'),
    });
  });

  test('a check gets what the one before it has built, though that also changed a tracked file', async () => {
    const p = testProject({ checks: checks('echo > built; rm b', 'cat built b') });
    expect(await p.run(['echo mine > b'])).toMatchObject({ status: 'done', changedFiles: ['b'] });
    expect([p.read('b'), p.notices()]).toEqual(['mine\n', containing('the check c1 changed b')]);
  });
});

test('a pass is shared by tasks and the base check, until the commands change', async () => {
  const p = testProject({ land: 'branch', checks: checks('echo ran >> $OUT/runs') });
  for (const id of ['x', 'y']) expect(await p.run(['echo > b'], { id })).toMatchObject({ checked: true });
  p.git('merge', 'tasuki/x');
  expect([await (await p.open()).checkBase(), p.noted('runs')]).toEqual([{ passed: true }, ['ran']]);
  p.settings.worktree.setup = timed('true');
  await (await p.open()).checkBase();
  expect([p.noted('runs').length, p.notices()]).toEqual([2, containing('running the base check on main')]);
});

test('set-up, agents, fixes, hooks and checks get a slot, and no way to the checkout', async () => {
  const note = (who: string) => `echo ${who} $TASUKI_SLOT \${NODE_PATH-none} \${CI-0} >> $OUT/seen`;
  const p = testProject({ checks: checks(note('check')), fix: checks(note('fix')) });
  p.settings.worktree.setup = timed(note('set-up'));
  writeFiles(p.repo, { '.git/hooks/pre-commit': `#!/bin/sh\n${note('hook')}\n` });
  await (await p.open({ NODE_PATH: join(p.repo, 'node_modules') })).run(p.task(['echo > b']));
  expect([...new Set(p.noted('seen'))]).toEqual([
    'set-up 1 none 1',
    'fix 1 none 1',
    'hook 1 none 0',
    'check 1 none 1',
  ]);
  expect(p.calls[0]!.env).toHaveProperty('NODE_PATH', undefined);
});

test('tasks of two runners have slots of their own, and a free one is used again', async () => {
  const p = testProject({ land: 'branch' });
  const together = (id: string) => meanwhile(() => eventually(() => p.calls.length >= 2), `echo > ${id}`);
  await Promise.all(['x', 'y'].map((id) => p.run([together(id)], { id })));
  await p.run(['echo > z'], { id: 'z' });
  const [first, second, third] = p.calls.map(({ env }) => env!.TASUKI_SLOT);
  expect([new Set([first, second]), third]).toEqual([new Set(['1', '2']), '1']);
});

test('what set-up has made from the slot’s number is never served to another slot', async () => {
  const p = testProject(
    { land: 'branch', checks: checks('test "$(cat port)" = $TASUKI_SLOT') },
    { 'set-up': 'echo $TASUKI_SLOT > port' },
  );
  Object.assign(p.settings.worktree, { setup: timed('sh set-up'), inputs: ['set-up'] });
  const inner = async () => expect(await p.run(['echo > x'], { id: 'x' })).toMatchObject({ status: 'done' });
  expect(await p.run([meanwhile(inner, 'echo > y')])).toMatchObject({ status: 'done' });
});

test('a repair gets the failing lines, and the whole log in its folder, which does not land', async () => {
  const p = testProject({
    repairs: 1,
    checks: checks('yes busy | head -n 9000; echo "not ok 4 - adds"; yes busy | head -n 9000; test -f good'),
  });
  const outcome = await p.run(['echo > b', 'grep -c . .tasuki-logs/* > good']);
  expect(p.calls[1]!.prompt).toMatch(/not ok 4 - adds[^]*The whole output is in `\.tasuki-logs\//);
  expect([outcome.status, p.read('good'), p.landed()]).toEqual(['done', '18001\n', ['a.txt', 'b', 'good']]);
});

describe('a target that breaks while the agent works', () => {
  const sound = { checkBase: true };

  test.each(['merge', 'branch'])(
    'costs no repair, and the task goes on once it is mended (%s)',
    async (land) => {
      const p = testProject({ land, repairs: 1, checks: checks('test ! -e broken') });
      const breakIt = () => p.commit({ broken: '' });
      if (land === 'branch') breakIt();
      const paused = await p.run([land === 'merge' ? meanwhile(breakIt, 'echo > b') : 'echo > b'], {}, sound);
      expect(paused).toMatchObject({
        status: 'deferred',
        on: 'target',
        reason: containing('main fails without'),
      });
      p.sh('git rm -q broken; git commit -qm Mend');
      expect(await p.run([], {}, sound)).toMatchObject({ status: 'done', changedFiles: ['b'] });
    },
  );

  test('is not taken for sound because it passed in an earlier run', async () => {
    const p = testProject({ repairs: 1, checks: checks('test ! -e $OUT/outage') });
    expect(await (await p.open()).checkBase()).toEqual({ passed: true });
    writeFiles(p.env.OUT!, { outage: '' });
    expect(await p.run(['echo > b', 'echo > c'], {}, sound)).toMatchObject({
      status: 'deferred',
      on: 'target',
    });
    expect([p.calls.length, (await (await p.open()).checkBase()).passed]).toEqual([1, false]);
  });

  test('is no excuse for a failure that only the work has, nor for a task that is meant to mend it', async () => {
    const p = testProject({ checks: checks('test ! -e broken') });
    expect(await p.run(['touch broken'], {}, sound)).toMatchObject({ status: 'blocked', cause: 'checks' });
    p.commit({ broken: '' });
    await p.run(['echo > b'], { id: 'mender' }, { checkBase: false });
    expect(await p.run([], { id: 'mender' }, sound)).toMatchObject({ status: 'blocked', cause: 'checks' });
  });
});

test('a base that fails for lack of an ignored file names it, and the keys that bring it', async () => {
  const p = testProject({ checks: checks('cat .env') }, { '.gitignore': '.env\n' });
  writeFiles(p.repo, { '.env': 'A=1' });
  expect(await (await p.open()).checkBase()).toMatchObject({
    hint: expect.stringMatching(/without your \.env.*worktree\.copy.*worktree\.setup.*worktree\.dir/),
  });
});

describe('fix', () => {
  const TIDY = 'for f in *.txt; do tr a-z A-Z < $f > t; mv t $f; done';

  test('runs before the hooks, and what it writes lands, but for files that the task may not change', async () => {
    const p = testProject({ fix: checks(`${TIDY}; touch made stray`), protect: ['a.txt'] });
    writeFiles(p.repo, { '.git/hooks/pre-commit': '#!/bin/sh\ngrep -q B b.txt\n' });
    expect(await p.run(['echo b > b.txt'], { paths: ['*.txt', 'made'] })).toMatchObject({
      status: 'done',
      changedFiles: ['b.txt', 'made'],
    });
    expect([p.read('a.txt'), p.read('b.txt'), p.notices()]).toEqual([
      'a\n',
      'B\n',
      containing('a.txt, stray'),
    ]);
  });

  test('never stands in for an agent that has changed nothing', async () => {
    const p = testProject({ fix: checks(TIDY) });
    expect(await p.run(['true'])).toMatchObject({ status: 'blocked', reason: containing('changed nothing') });
  });

  test('runs again after a catch-up, so that no agent has to', async () => {
    const count = 'ls *.txt | wc -l';
    const p = testProject({ fix: checks(`${count} > count`), checks: checks(`${count} | grep -qf count`) });
    const outcome = await p.run([meanwhile(() => p.commit({ 'c.txt': '' }), 'echo > b.txt')]);
    expect([outcome.status, p.read('count').trim()]).toEqual(['done', '3']);
  });

  test('resolves a conflict in a file that it generates, and leaves any other as it is for the agent', async () => {
    const p = testProject({
      repairs: 1,
      fix: checks('ls *.txt > index; sed "s/^[<>]/ &/" a.txt > t; mv t a.txt'),
    });
    const other = (name: string, script: string) => () => p.run([script], { id: name });
    const first = await p.run([meanwhile(other('c', 'echo > c.txt'), 'echo > b.txt')]);
    expect([first.status, p.read('index')]).toEqual(['done', 'a.txt\nb.txt\nc.txt\n']);
    const acts = [
      meanwhile(other('d', 'echo d > a.txt'), 'echo e > a.txt'),
      'grep -q "^<<<" a.txt; echo de > a.txt',
    ];
    expect([(await p.run(acts, { id: 'e' })).status, p.read('a.txt')]).toEqual(['done', 'de\n']);
  });

  test('that fails goes back to the agent, and one that fails on the base is found there', async () => {
    const p = testProject({ repairs: 1, fix: checks('! grep -H typo *.txt') });
    expect(await p.run(['echo typo > b.txt', 'echo > b.txt'])).toMatchObject({ status: 'done' });
    expect(p.calls[1]!.prompt).toMatch(/the fix c1 exited with code 1[^]*b\.txt:typo/);
    p.commit({ 'a.txt': 'typo' });
    expect(await (await p.open()).checkBase()).toMatchObject({ reason: containing('the fix c1') });
  });
});

describe('what tools share between folders', () => {
  test('Cargo’s target folder is the check’s own, whatever the user’s settings say', async () => {
    const p = testProject({ checks: checks('test "$CARGO_TARGET_DIR" = "$PWD/target"') });
    writeFiles(p.env.HOME!, { '.cargo/config.toml': '[build]\ntarget-dir = "/shared"\n' });
    expect(await (await p.open({ CARGO_TARGET_DIR: '/shared' })).checkBase()).toEqual({ passed: true });
  });

  const found = spawnSync('python3', ['-c', 'import sys, venv; print(sys.executable)'], { encoding: 'utf8' });
  test.for([
    ['echo "two = 1 + 1" > src/calc.py', 'done'],
    ['echo "two = 3" > src/calc.py', 'blocked'],
    ['rm src/calc.py', 'blocked'],
  ])('an editable install of the checkout is not what `%s` is judged by', async ([act, status], { skip }) => {
    if (found.status !== 0) skip('needs python3');
    const venv = tempFolder();
    execFileSync(found.stdout.trim(), ['-m', 'venv', '--without-pip', venv]);
    const python = join(venv, 'bin/python');
    const p = testProject(
      { checks: checks(`${python} -c 'import calc; assert calc.two == 2'`) },
      { 'pyproject.toml': '', 'src/calc.py': 'two = 2\n' },
    );
    const packages = p.sh(`${python} -c 'import site; print(site.getsitepackages()[0])'`).trim();
    writeFiles(packages, { 'calc.pth': join(p.repo, 'src') });
    expect([(await p.run([act!])).status, existsSync(join(p.repo, 'src/__pycache__'))]).toEqual([
      status,
      false,
    ]);
  });
});
