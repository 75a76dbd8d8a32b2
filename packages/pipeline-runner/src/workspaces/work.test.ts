import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempRepository, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { answer, checks, crash, limit, report, reporters, testProject } from '../../test/project.ts';

const envelope = (content: object) =>
  `echo '<tasuki_executor_evidence>${JSON.stringify(content)}</tasuki_executor_evidence>'`;
const containing = (text: string) => expect.stringContaining(text);

describe('scope', () => {
  test.each(['', '; git add -A; git commit -qm All'])(
    'keeps other changes out of the checks and of history%s',
    async (commit) => {
      const p = testProject({ checks: checks('test ! -e out/x && test -f a.txt') });
      const outcome = await p.run([`mkdir docs out; echo d > docs/d; echo x > out/x; rm a.txt${commit}`], {
        paths: ['./docs/'],
      });
      expect(outcome).toMatchObject({
        status: 'done',
        changedFiles: ['docs/d'],
        kept: { files: ['a.txt', 'out/x'] },
      });
      const ref = p.git('for-each-ref', '--format=%(refname)', 'refs/tasuki/kept');
      expect([p.git('show', `${ref}:out/x`), p.landed(), p.git('log', 'main', '--', 'out')]).toEqual([
        'x',
        ['a.txt', 'docs/d'],
        '',
      ]);
      expect(readFileSync(outcome.resultPath!, 'utf8')).toContain(ref);
    },
  );

  test('keeps what each of several tries left outside', async () => {
    const p = testProject({ checks: checks('grep -q good a.txt'), repairs: 1 });
    await p.run(['echo bad > a.txt; echo > x', 'echo good > a.txt; echo > y'], { paths: ['*.txt'] });
    expect(p.landed(p.git('for-each-ref', '--format=%(refname)', 'refs/tasuki/kept'))).toEqual([
      'a.txt',
      'x',
      'y',
    ]);
  });

  test('a new ignored file is not there for the checks, and is not deleted', async () => {
    const p = testProject({ checks: checks('test ! -f helper.gen') }, { '.gitignore': '*.gen\n' });
    const { status, runId } = await p.run(['echo h > helper.gen; echo b > b.txt']);
    expect([status, readFileSync(p.folder().fileOf(runId, 'aside/helper.gen'), 'utf8')]).toEqual([
      'done',
      'h\n',
    ]);
    expect(p.notices()).toContain('helper.gen went to');
  });
});

test('an edit to a copied file neither lands nor is lost', async () => {
  const p = testProject();
  p.settings.worktree.copy = ['.env'];
  writeFiles(p.repo, { '.env': 'A=1\n' });
  const { runId } = await p.run(['sleep 0.05; echo B=2 >> .env; touch b.txt']);
  expect([p.read('.env'), readFileSync(p.folder().fileOf(runId, 'aside/.env'), 'utf8')]).toEqual([
    'A=1\n',
    'A=1\nB=2\n',
  ]);
});

describe('protection', () => {
  const edit = 'mkdir -p .github/workflows; echo "on: push" > .github/workflows/ci.yml; echo b > b.txt';

  test.each(['', '; git add -A; git commit -qm CI'])(
    'blocks with a hand-off note, and the agent is asked to undo it%s',
    async (commit) => {
      const p = testProject();
      const outcome = await p.run([edit + commit]);
      expect(outcome).toMatchObject({
        status: 'blocked',
        stage: 'executor',
        cause: 'protected',
        reason: containing('.github/workflows/ci.yml'),
      });
      expect(readFileSync(outcome.resultPath!, 'utf8')).toMatch(/```diff\n[^]*\+on: push/);
      expect(await p.run(['rm -r .github'])).toMatchObject({ status: 'done', changedFiles: ['b.txt'] });
      expect(p.calls[1]!.prompt).toContain('protected files were changed');
    },
  );

  test('a setting that changed in the user’s repository is told, by name only, and holds nothing up', async () => {
    const p = testProject();
    const outcome = await p.run([`git -C ${p.repo} config core.hooksPath /hush; echo b > b.txt`]);
    expect([outcome.status, p.notices()]).toEqual(['done', containing('core.hookspath')]);
    expect(JSON.stringify(outcome) + p.notices() + readFileSync(outcome.resultPath!, 'utf8')).not.toContain(
      'hush',
    );
  });

  test('the task’s own settings, and everyday changes to the user’s, are not even told', async () => {
    const p = testProject();
    expect(
      await p.run([
        `touch b.txt; git config core.abbrev 9; cd ${p.repo}; git remote add fork ../fork; git config branch.main.remote fork`,
      ]),
    ).toMatchObject({
      status: 'done',
    });
    expect(p.notices()).toBe('');
  });

  test('a commit blocks where agents may not commit', async () => {
    const p = testProject({ agentMayCommit: false });
    expect(await p.run(['git commit -qm X --allow-empty'])).toMatchObject({
      status: 'blocked',
      cause: 'protected',
    });
  });
});

describe('an agent that uses git', () => {
  const commit = 'echo b > b.txt; git add -A; git commit -qm "Add b"';

  test.each([commit, `git switch -qc mine; ${commit}`, `${commit}; git switch -q --detach`])(
    'lands after `%s`',
    async (script) => {
      const p = testProject();
      expect(await p.run([`${script}; echo c > c.txt`])).toMatchObject({
        status: 'done',
        changedFiles: ['b.txt', 'c.txt'],
      });
      expect([p.git('log', '-1', '--format=%B', 'main^2'), p.strays()]).toEqual([
        'Add b\n\nTasuki-Work: one h1',
        [],
      ]);
    },
  );

  test.each([
    `${commit}; git switch -qc mine main`,
    `git switch -qc mine; ${commit}; git switch -q -`,
    'git switch -q feature',
    'git switch -q --orphan void',
    'git init -q inner; cd inner; git -c user.name=a -c user.email=a@b commit -qm X --allow-empty',
  ])('is never a false "done" after `%s`', async (script) => {
    const p = testProject();
    p.sh(
      'git switch -qc feature; GIT_COMMITTER_DATE=2020-01-01T00:00:00 git commit -qm Mine --allow-empty; git switch -q main; echo > mine',
    );
    expect(await p.run([script])).toMatchObject({ status: 'blocked', worktree: p.worktree() });
    expect([p.landings(), p.git('status', '--porcelain')]).toEqual([[], '?? mine']);
  });
});

describe('hooks', () => {
  const hook = (p: ReturnType<typeof testProject>, script: string) =>
    writeFiles(p.repo, { '.git/hooks/pre-commit': `#!/bin/sh\n${script}\n` });

  test('a refusal blocks with the output and keeps the files, even if the agent skipped the hook', async () => {
    const p = testProject();
    hook(p, 'echo no tabs please >&2; exit 1');
    const outcome = await p.run(['echo b > b.txt; git add -A; git commit -qnm Sneak']);
    expect(outcome).toMatchObject({ status: 'blocked', cause: 'hook', reason: containing('no tabs please') });
    hook(p, 'true');
    expect(await p.run([])).toMatchObject({ status: 'done', changedFiles: ['b.txt'] });
  });

  test('the checks see what a hook staged, and scope and copied files still hold', async () => {
    const p = testProject({
      checks: checks('grep -q tidy b.txt && test -f .env && test ! -e x && test ! -e late'),
    });
    p.settings.worktree.copy = ['.env'];
    writeFiles(p.repo, { '.env': 'KEY=1' });
    hook(p, 'echo tidy > b.txt; echo > x; git add -A; echo > late');
    expect(await p.run(['echo b > b.txt'], { paths: ['b.txt'] })).toMatchObject({
      status: 'done',
      changedFiles: ['b.txt'],
    });
    expect([p.read('b.txt'), p.landed()]).toEqual(['tidy\n', ['a.txt', 'b.txt']]);
  });
});

describe('checks', () => {
  test('failures go back to the agent with their output, as often as allowed', async () => {
    const p = testProject({
      checks: checks('echo first is $((1+1)); false', 'echo second is $((2+1)); false'),
      repairs: 2,
    });
    const outcome = await p.run(['echo 1 > b', 'echo 2 > b', 'echo 3 > b']);
    expect(outcome).toMatchObject({ status: 'blocked', cause: 'checks', usage: { inputTokens: 30 } });
    expect(p.calls[1]!.prompt).toMatch(/^Please do one\.[^]*first is 2[^]*second is 3/);
    expect(p.landings()).toEqual([]);
  });

  test('what they generate or rewrite does not land', async () => {
    const p = testProject({
      checks: checks(
        'cat b.txt >> $OUT/seen; test ! -e junk && echo > junk && echo tidy > b.txt && echo x >> a.txt',
      ),
    });
    expect(await p.run(['echo messy > b.txt'])).toMatchObject({ status: 'done', changedFiles: ['b.txt'] });
    expect([p.noted('seen'), p.read('b.txt'), p.read('a.txt')]).toEqual([['messy'], 'messy\n', 'a\n']);
  });

  test('have a deadline, and their secrets are masked', async () => {
    const p = testProject({
      checks: [...checks('echo $MY_TOKEN; false'), { id: 'slow', command: 'sleep 600', timeoutMs: 100 }],
    });
    const outcome = await (await p.open({ MY_TOKEN: 'hunter2hunter2' })).run(p.task(['touch b.txt']));
    expect(outcome).toMatchObject({
      reason: expect.stringMatching(/slow did not end within 0.1 s[^]*\[redacted\]/),
    });
  });

  test('share a limited number of slots', async () => {
    const p = testProject({
      land: 'branch',
      checkConcurrency: 1,
      checks: checks('mkdir $OUT/in && sleep 0.2 && rm -r $OUT/in'),
    });
    const outcomes = await Promise.all(['x', 'y', 'z'].map((id) => p.run([`touch ${id}`], { id })));
    expect(outcomes.map(({ status }) => status)).toEqual(['done', 'done', 'done']);
  });
});

describe('a new worktree', () => {
  test('has copied files, set-up and submodules, none of which is committed', async () => {
    const p = testProject({}, { '.gitignore': '.env\n', lock: '1\n' });
    p.sh(
      `git config --global protocol.file.allow always; git submodule -q add ${tempRepository()} lib; git commit -qm Lib`,
    );
    writeFiles(p.repo, { '.env': 'KEY=1', 'conf/a.local': 'x', 'conf/b.txt': 'x' });
    p.settings.worktree.copy = ['.env', '**/*.local', 'absent'];
    p.settings.worktree.setup = {
      command: 'cat .env lib/README.md > made; echo 2 > lock',
      timeoutMs: 60_000,
    };
    const outcome = await p.run([
      'test -f made; test -f conf/a.local; test ! -f conf/b.txt; echo > b; git add -Af; git commit -qm All',
    ]);
    expect(outcome).toMatchObject({ status: 'done', changedFiles: ['b'] });
    expect([p.git('log', '--all', '--', '.env'), p.strays()]).toEqual(['', []]);
    expect(await p.run(['echo > lib/new'], { id: 'two' })).toMatchObject({
      status: 'blocked',
      reason: containing('submodule'),
    });
  });

  test('whose set-up fails costs no agent, and is made afresh from the mended target', async () => {
    const p = testProject();
    p.settings.worktree.setup = { command: 'mkdir once && cat needed', timeoutMs: 60_000 };
    expect(await p.run([])).toMatchObject({
      status: 'blocked',
      stage: 'prepare',
      cause: 'setup',
      reason: containing('needed'),
    });
    p.commit({ needed: '' });
    expect(await p.run(['touch b.txt'])).toMatchObject({ status: 'done' });
  });
});

describe('starting anew', () => {
  test.each([
    ['a restart', {}, { restart: true }],
    ['a changed task', { hash: 'h2' }, {}],
  ])('on %s first keeps the unlanded work', async (_, fields, options) => {
    const p = testProject();
    const first = await p.run([
      ({ cwd }) => (p.sh('echo > x; git add x; git commit -qm X; echo > y', cwd), crash),
    ]);
    const second = await p.run(['test ! -e x; echo > z'], fields, options);
    expect(second).toMatchObject({
      status: 'done',
      changedFiles: ['z'],
      runId: expect.not.stringMatching(first.runId),
    });
    expect(p.landed(/refs\/tasuki\/kept\/\S+/.exec(p.notices())![0])).toEqual(['a.txt', 'x', 'y']);
  });

  test.each(['git init -q in; cd in; git -c user.name=a -c user.email=a@b commit -qm X --allow-empty'])(
    'deletes nothing that it cannot keep, after `%s`',
    async (script) => {
      const p = testProject();
      await p.run([`echo > x; ${script}`]);
      expect(await p.run([], {}, { restart: true })).toMatchObject({ status: 'blocked', stage: 'prepare' });
      expect(existsSync(join(p.worktree(), 'x'))).toBe(true);
    },
  );

  test('is never the silent answer to a damaged checkpoint', async () => {
    const p = testProject();
    await p.run([crash]);
    writeFiles(p.runsDir, { 'tasks/one/checkpoint.json': '{' });
    expect(await p.run([])).toMatchObject({
      status: 'blocked',
      reason: containing('checkpoint.json: the checkpoint is damaged'),
    });
    expect(existsSync(join(p.worktree(), 'a.txt'))).toBe(true);
  });
});

describe('evidence', () => {
  test('of a failure that the runner does not check blocks', async () => {
    const failed = envelope({ validations: [{ command: 'true', status: 'failed', summary: 'red' }] });
    expect(await testProject().run([failed])).toMatchObject({
      status: 'blocked',
      cause: 'agent',
      reason: containing('fails true'),
    });
    expect(await testProject({ checks: checks('true') }).run([`touch b.txt; ${failed}`])).toMatchObject({
      status: 'done',
    });
  });

  test('of a resumed executor must cover each target', async () => {
    const [p, fields] = [testProject({ coverageOnResume: true }), { targets: ['faq', 'index'] }];
    const faq = { target: 'faq', status: 'changed', path: 'faq.md' };
    expect(await p.run([limit], fields)).toMatchObject({ status: 'deferred' });
    expect(await p.run([`echo > faq.md; ${envelope({ target_coverage: [faq] })}`], fields)).toMatchObject({
      reason: 'resumed executor did not account for every plan target: index',
    });
    const outcome = await p.run(
      [envelope({ target_coverage: [faq, { target: 'index', status: 'unchanged', reason: 'fine as is' }] })],
      fields,
    );
    expect(readFileSync(outcome.resultPath!, 'utf8')).toContain('`index` was left unchanged: fine as is');
  });
});

describe('the reporter', () => {
  test('is told what was wrong with its format, and can neither invent files nor change them', async () => {
    const p = testProject();
    const changed_files = [
      { path: 'b.txt', summary: '<b>new</b>\n# x' },
      { path: 'made-up', summary: 'x' },
    ];
    const outcome = await p.run(
      [
        'echo b > b.txt',
        'echo > evil; echo sure',
        answer({ ...report, summary: [] }),
        answer({ ...report, changed_files }),
      ],
      { reporters },
    );
    expect(p.calls[3]).toMatchObject({ prompt: containing('refused: summary:'), candidates: reporters });
    expect([p.calls[3]!.allow, p.landed()]).toEqual([undefined, ['a.txt', 'b.txt']]);
    expect(readFileSync(outcome.resultPath!, 'utf8')).toContain(
      '## Changed files\n\n- `b.txt`: \\<b\\>new\\</b\\> # x\n\n## Checks',
    );
  });

  test('gets three tries', async () => {
    expect(await testProject().run(['touch b.txt', 'true', 'true', 'true'], { reporters })).toMatchObject({
      stage: 'reporter',
      reason: 'reporter output invalid after 3 format attempts: it holds no JSON object',
    });
  });
});

test('in a sparse checkout, a file outside it lands, and those left out are not deleted', async () => {
  const p = testProject({}, { 'in/a.txt': 'a\n', 'out/b.txt': 'b\n' });
  p.git('sparse-checkout', 'set', 'in');
  const work = () => (p.commit({ 'in/user.txt': '' }), 'mkdir out; echo c > out/c.txt');
  expect(await p.run([work])).toMatchObject({ status: 'done', changedFiles: ['out/c.txt'] });
  expect(p.landed()).toEqual(['in/a.txt', 'in/user.txt', 'out/b.txt', 'out/c.txt']);
  expect(p.git('status', '--porcelain')).toBe('');
});

test.each(['tasuki', 'tasuki/one', 'tasuki/one/notes'])(
  'a branch of the user’s named %s stays, and stops no task',
  async (name) => {
    const p = testProject({ land: 'branch' });
    p.git('branch', name);
    expect(await p.run([crash])).toMatchObject({ status: 'blocked' });
    expect(await p.run(['echo b > b.txt'])).toMatchObject({ status: 'done', branch: 'tasuki-2/one' });
    expect(p.git('rev-parse', name)).toBe(p.git('rev-parse', 'main'));
    p.settings.land = 'merge';
    expect(await p.run(['echo c > c.txt'], { hash: 'h2' })).toMatchObject({ status: 'done' });
    expect(p.git('branch', '--format=%(refname:short)')).toBe(`main\n${name}`);
  },
);
