import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, isAlive, specDojoProject, worktreeOf, writeFiles } from '@tasuki/test-kit';
import { expect } from 'vitest';
import {
  cluster,
  patiently,
  reportOf,
  script,
  sharedServer,
  started,
  test,
  type Cluster,
} from './cluster.ts';

const server = sharedServer();
const task = (id: string, command: string, more: object = {}) => ({
  id,
  prompt: `Do it\n$ ${command}`,
  ...more,
});
const note = (what: string) => `echo "${what} \${WHO:-coordinator} $$" >>"$SIDE/starts"`;
const places = (fleet: Cluster) => fleet.starts().map(({ name, worker }) => `${name}@${worker}`);
const runAll = (fleet: Cluster, ...flags: string[]) =>
  fleet.run('exec', 'run', '--auto', '--loop', '--json', ...flags);

test('set-up, executor, checks and reporter run on the worker, with its own copies, which never travel', async () => {
  const report = {
    schema_version: 1,
    mode: 'edit',
    summary: ['Done'],
    changed_files: [],
    handoff: [],
    approach: 'Plain',
  };
  const fleet = cluster(server(), {
    tasks: [task('one', 'cat .env installed >seen.txt')],
    files: { 'report.json': JSON.stringify(report) },
  });
  const config = JSON.parse(readFileSync(join(fleet.cwd, '.tasuki/config.yaml'), 'utf8'));
  const settings = JSON.stringify({
    agents: { ...config.agents, scribe: { command: `${note('reporter')}; cat report.json` } },
    reporter: 'scribe',
    checks: { installed: `${note('check')}; test -e installed` },
    worktree: { copy: ['.env'], setup: `${note('setup')}; echo packages >installed` },
  });
  writeFiles(fleet.cwd, { '.tasuki/config.yaml': settings, '.env': 'of the coordinator\n' });
  await fleet.worker('a', {
    cwd: fleet.clone({ '.tasuki/config.yaml': settings, '.env': 'of the worker\n' }),
  });

  const ended = await runAll(fleet, ...fleet.on);

  expect(ended.code, ended.stderr).toBe(0);
  expect(places(fleet)).toEqual([
    'setup@a',
    'check@a',
    'setup@a',
    'one@a',
    'setup@a',
    'check@a',
    'reporter@a',
  ]);
  expect(git(fleet.cwd, 'show', 'main:seen.txt')).toBe('of the worker\npackages');
  expect(git(fleet.cwd, 'diff', '--name-only', 'main~', 'main')).toBe('seen.txt');
  expect(git(fleet.remote, 'cat-file', '--batch-all-objects', '--batch')).not.toContain('of the coordinator');
});

test('a failed check is repaired, a fix lands and a check’s rewrite does not, and scope and protection hold', async () => {
  const fleet = cluster(server(), {
    tasks: [
      task(
        'mend',
        'if grep -qs bad .tasuki-logs/*; then echo good >a.txt; else echo bad >a.txt; fi; echo x >out.txt; rm -f old.txt',
        {
          paths: ['a.txt', 'old.txt'],
        },
      ),
      task('meddle', 'echo rule >AGENTS.md'),
    ],
    config: {
      fix: { format: '! test -e a.txt || sed -i s/good/GOOD/ a.txt' },
      checks: {
        reset: '! test -e a.txt || echo reset >a.txt; touch coverage',
        sound: '! grep -s bad a.txt',
      },
    },
    files: { 'old.txt': 'old' },
  });
  await fleet.worker('a');

  const { outcomes } = reportOf(await runAll(fleet, ...fleet.on));

  expect(outcomes).toMatchObject([
    {
      taskId: 'mend',
      status: 'done',
      checked: true,
      changedFiles: ['a.txt', 'old.txt'],
      kept: { files: ['out.txt'] },
    },
    { taskId: 'meddle', status: 'blocked', cause: 'protected' },
  ]);
  expect(git(fleet.cwd, 'show', 'main:a.txt')).toBe('GOOD');
  expect(fleet.timesStarted('mend')).toBe(2);
  expect(readFileSync(join(outcomes[1].worktree, 'AGENTS.md'), 'utf8')).toBe('rule\n');
});

test('a conflict goes to a worker to be resolved', async () => {
  const resolve =
    'if grep -q "^<<<<" README.md; then echo both >README.md; else hold; echo second >README.md; fi';
  const fleet = cluster(server(), {
    tasks: [task('first', 'echo first >README.md'), task('second', resolve)],
  });
  await fleet.worker('a');
  const run = runAll(fleet, '--parallel', '2', ...fleet.on);
  await patiently(() => fleet.landed().length === 1);
  fleet.release();

  expect((await run).code).toBe(0);
  expect(git(fleet.cwd, 'show', 'main:README.md')).toBe('both');
});

test('a worker runs no check that its config lacks, and the task goes on without its agent once it may', async () => {
  const fleet = cluster(server(), { tasks: [task('one', 'echo done >one.txt')] });
  const wary = await fleet.worker('a');
  const config = JSON.parse(readFileSync(join(fleet.cwd, '.tasuki/config.yaml'), 'utf8'));
  writeFiles(fleet.cwd, {
    '.tasuki/config.yaml': JSON.stringify({ ...config, checks: { new: note('check') } }),
  });

  const refused = reportOf(await runAll(fleet, '--no-base-check', ...fleet.on));
  expect(refused.outcomes).toMatchObject([
    { status: 'halted', reason: expect.stringContaining('not in this worker’s config') },
  ]);
  expect(refused.outcomes[0].hint).toContain('--allow shell');
  await wary.kill('SIGTERM');
  await fleet.worker('b', { flags: ['--allow', 'shell'] });

  expect((await fleet.run('exec', 'resume')).code).toBe(0);
  expect(places(fleet)).toEqual(['one@a', 'check@b']);
});

test('Ctrl-C brings the unfinished files home, where --on local sets the worktree up and goes on', async () => {
  const work =
    'if [ -e half.txt ]; then cat half.txt installed >whole.txt; else echo half >half.txt; touch "$SIDE/half"; hold; fi';
  const fleet = cluster(server(), {
    tasks: [task('one', work)],
    config: { worktree: { setup: 'echo packages >installed' } },
  });
  await fleet.worker('a');
  const run = fleet.start('exec', 'run', '--auto', ...fleet.on);
  const { pid } = await started(fleet, 'one');
  await patiently(() => existsSync(join(fleet.side, 'half')));

  expect((await run.kill('SIGINT')).code).toBe(130);
  await patiently(() => !isAlive(pid));
  const resumed = await fleet.run('exec', 'resume', '--on', 'local');

  expect(resumed.code, resumed.stderr).toBe(0);
  expect(places(fleet)).toEqual(['one@a', 'one@coordinator']);
  expect(git(fleet.cwd, 'show', 'main:whole.txt')).toBe('half\npackages');
  expect(git(fleet.cwd, 'diff', '--name-only', 'main~', 'main')).toBe('half.txt\nwhole.txt');
});

test('a hand edit that a worker’s result would overwrite is kept', async () => {
  const fleet = cluster(server(), { tasks: [task('one', 'hold; echo agent >README.md')] });
  await fleet.worker('a');
  const run = runAll(fleet, ...fleet.on);
  await started(fleet, 'one');
  writeFiles(worktreeOf(fleet.cwd, 'tasuki/one'), { 'README.md': 'by hand' });
  fleet.release();

  const [ref] = /refs\/tasuki\/kept\/[\w/-]+/.exec((await run).stderr)!;
  expect(git(fleet.cwd, 'show', `${ref}:README.md`)).toBe('by hand');
  expect(git(fleet.cwd, 'show', 'main:README.md')).toBe('agent');
});

test('work that cannot travel stays on the worker, and the task is blocked', async () => {
  const nested =
    'git init -q lib; git -C lib -c user.name=Bot -c user.email=bot@example.invalid commit -q --allow-empty -m Work';
  const fleet = cluster(server(), { tasks: [task('one', nested)] });
  const worker = await fleet.worker('a');

  const [outcome] = reportOf(await runAll(fleet, ...fleet.on)).outcomes;
  await worker.kill('SIGTERM');

  expect(outcome).toMatchObject({ status: 'blocked', reason: expect.stringContaining('cannot travel: lib') });
  expect(git(join(/kept in (\S+)/.exec(outcome.reason)![1], 'lib'), 'log', '--format=%s')).toBe('Work');
});

test('commit hooks run on the coordinator, which then sets its worktree up too', async () => {
  const fleet = cluster(server(), { config: { worktree: { setup: 'touch installed' } } });
  writeFiles(fleet.cwd, { '.git/hooks/pre-commit': `#!/bin/sh\n${note('hook')}; test -e installed` });
  await fleet.worker('a');

  const ended = await fleet.run('task', 'Write it\n$ echo done >new.txt', ...fleet.on);

  expect(ended.code, ended.stderr).toBe(0);
  expect(places(fleet).at(-1)).toBe('hook@coordinator');
});

test('a script’s task() and a register item run on workers', async () => {
  const fleet = cluster(server(), {
    files: { 'sample.js': script(`return task('Write it\\n$ echo done >new.txt')`) },
  });
  await fleet.worker('a');

  const workflow = await fleet.run('workflow', 'run', 'sample.js', '--allow', 'edit', ...fleet.on);
  await fleet.run('register', 'add', '--type', 'todo', '--title', 'Write the FAQ');
  const [{ id }] = reportOf(await fleet.run('register', 'list', '--json')).items;
  const item = await fleet.run('exec', 'run', '--register', id, ...fleet.on);

  expect([workflow.code, item.code], workflow.stderr + item.stderr).toEqual([0, 0]);
  expect(fleet.starts().map(({ worker }) => worker)).toEqual(['a', 'a']);
  expect(git(fleet.cwd, 'show', 'main:new.txt', `main:${id}.txt`)).toBe('done\ndone');
});

test('a SpecDojo pipeline that is rejoined after a kill lands with its records, and its executor runs once', async () => {
  const agent = `${note('maker')}; until [ -e "$SIDE/go" ] || [ ! -d "$SIDE" ]; do sleep 0.1; done`;
  const fleet = cluster(server(), { repository: specDojoProject({ agent }) });
  await fleet.worker('a');
  const crew = ['--executor-by', 'maker', '--reporter-by', 'scribe'];
  await fleet.run(
    'register',
    'add',
    '--type',
    'todo',
    '--title',
    'Write it',
    '--description',
    'See docs/faq.md',
  );
  git(fleet.cwd, 'add', '--all');
  git(fleet.cwd, 'commit', '--quiet', '--message=Add an item');
  const [{ id }] = reportOf(await fleet.run('register', 'list', '--json')).items;
  const run = fleet.start('exec', 'run', '--register', id, '--worktree', ...crew, ...fleet.on);
  await started(fleet, 'maker');
  await run.kill('SIGKILL');
  fleet.release();

  const resumed = await fleet.run('exec', 'run', '--register', id, '--worktree', '--resume', ...crew);

  expect(resumed.code, resumed.stdout + resumed.stderr).toBe(0);
  expect(places(fleet)).toEqual(['maker@a']);
  expect(git(fleet.cwd, 'show', 'main:docs/faq.md')).toContain('Written by maker');
  expect(git(fleet.cwd, 'diff', '--name-only', 'main~', 'main')).toMatch(/exec\/results\/.*-result.md/);
});

test('the command that a paused run prints keeps it on the workers', async () => {
  const fleet = cluster(server(), { tasks: [task('one', 'true')] });
  await fleet.worker('a');

  const { code, stderr } = await runAll(fleet, '--until', '2020-01-01T00:00', ...fleet.on);

  expect(code).toBe(75);
  expect(stderr).toContain(`--loop --on temporal --queue ${fleet.queue} --remote origin`);
});

test('a task that goes home and back takes no old launch for its new one, and a changed git setting is told', async () => {
  const work =
    'git config -f "$(cat .git/objects/info/alternates)/../config" core.editor vi; echo "${WHO:-coordinator}" >>trail.txt; test "$(wc -l <trail.txt)" = 3';
  const fleet = cluster(server(), { tasks: [task('one', work)] });
  git(fleet.cwd, 'config', 'core.editor', 'vi');
  await fleet.worker('a');

  const { stderr } = await runAll(fleet, ...fleet.on);
  await fleet.run('exec', 'resume', '--task', 'one', '--on', 'local');
  const last = await fleet.run('exec', 'resume', '--task', 'one', ...fleet.on);

  expect(stderr).toMatch(/git settings changed in the clone of the worker .*: core.editor/);
  expect(last.code, last.stderr).toBe(0);
  expect(git(fleet.cwd, 'show', 'main:trail.txt')).toBe('a\ncoordinator\na');
});
