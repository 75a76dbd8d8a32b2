import { rmSync } from 'node:fs';
import { taskStatus } from '@tasuki/run-state-machine';
import { describe, expect, test } from 'vitest';
import { checks, testProject } from '../../test/project.ts';
import { approveWork, openPipeline } from '../index.ts';

const FILES = {
  'a.txt': 'a\n',
  'test/a.test.js': `test('adds', () => assert(sum(1, 2)));\n`,
  'test/b.test.js': `test('parses', () => expect(parse(text)).toBe(tree));\n`,
};
const HELD = { status: 'blocked', asks: 'approval' };
const DELETE = 'rm test/a.test.js';

describe('an answer without work', () => {
  test('blocks the task, says what the agent said, and tells the next agent', async () => {
    const p = testProject();
    expect(await p.run(['echo "Implemented it."'])).toMatchObject({
      status: 'blocked',
      asks: undefined,
      reason: 'the executor changed nothing. It said: Implemented it.',
    });
    expect(await p.run(['echo b >b.txt'])).toMatchObject({ status: 'done' });
    expect(p.calls[1].prompt).toContain('changed nothing');
  });

  test('is enough once the task says so, and no agent is paid again', async () => {
    const p = testProject();
    await p.run(['echo "It is so already."']);
    expect(await p.run([], { changes: 'optional' })).toMatchObject({ status: 'done' });
    expect([p.calls.length, p.landings()]).toEqual([1, ['one']]);
  });

  test('that ends in a question needs a person', async () => {
    const p = testProject();
    expect(await p.run(['echo "Postgres, or MySQL?"'])).toMatchObject({ status: 'blocked', asks: 'answer' });
    expect(taskStatus({ checkpoint: p.folder().readCheckpoint() })).toBe('needs-you');
  });

  test('is what a repair gives that undoes the work', async () => {
    const p = testProject({ checks: checks('! test -f b.txt'), repairs: 1 });
    expect(await p.run(['touch b.txt', 'rm b.txt'])).toMatchObject({
      reason: 'the executor changed nothing',
    });
  });

  test('is enough for a review, and for a task whose changes are optional, unless it gives up', async () => {
    const p = testProject();
    const optional = { changes: 'optional' } as const;
    expect(await p.run(['echo Do not merge it.'], { id: 'a', mode: 'review' })).toMatchObject({
      status: 'done',
    });
    expect(await p.run(['true'], { id: 'b', ...optional })).toMatchObject({ status: 'done' });
    await p.run(['echo "I could not complete the task."'], { id: 'c', ...optional });
    expect(await p.run(['touch x'], { id: 'd', paths: ['docs'], ...optional })).toMatchObject({
      reason: expect.stringContaining('outside the task’s paths: x'),
    });
    expect(p.landings()).toEqual(['b', 'a']);
  });

  test('in place counts the files that a blocked run left, for as long as they are there', async () => {
    const {
      repo: checkout,
      runsDir,
      env,
      settings,
      task,
      sh,
    } = testProject({ checks: checks('test -f $OUT/ok') });
    const run = async (script: string) => {
      const usage = { inputTokens: 0, outputTokens: 0 };
      const runAgent = async () => ({
        status: 'answered' as const,
        value: sh(script),
        agent: 'maker',
        launches: 1,
        usage,
      });
      return (await openPipeline({ checkout, runsDir, env, settings, runAgent, inPlace: true })).run(
        task([]),
      );
    };
    expect(await run('touch b.txt')).toMatchObject({ cause: 'checks' });
    sh('rm b.txt');
    expect(await run('true')).toMatchObject({ reason: 'the executor changed nothing' });
    expect(await run('touch b.txt')).toMatchObject({ cause: 'checks' });
    expect(await run('touch $OUT/ok; echo Needs approval.')).toMatchObject({
      stage: 'executor',
      asks: 'answer',
    });
    expect(await run('true')).toMatchObject({ status: 'done' });
  });
});

test('work that touched a protected file lands once the file is free, with no new agent', async () => {
  const p = testProject({ protect: ['a.txt'] }, FILES);
  expect(await p.run(['echo b >a.txt'])).toMatchObject({ status: 'blocked', cause: 'protected' });
  Object.assign(p.settings, { protect: [] });
  expect(await p.run([])).toMatchObject({ status: 'done' });
  expect([p.calls.length, p.sh('git show main:a.txt').trim()]).toEqual([1, 'b']);
});

test('work outside the paths lands once they are widened, with no new agent unless the prompt is new', async () => {
  const p = testProject();
  const widened = { paths: ['docs', 'b.txt', 'c.txt'], hash: 'h2' };
  expect(await p.run(['touch b.txt'], { paths: ['docs'] })).toMatchObject({ status: 'blocked' });
  expect(await p.run([], widened)).toMatchObject({ status: 'done', changedFiles: ['b.txt'] });
  expect(p.git('log', '-1', '--format=%B')).toContain('Tasuki-Task-Hash: h2');

  await p.run(['touch c.txt'], { id: 'two', paths: ['docs'] });
  await p.run(['true'], { id: 'two', prompt: 'Something else.', ...widened });
  expect([p.calls.length, p.landings()]).toEqual([3, ['one']]);
});

describe('an answer that may mean unfinished work', () => {
  const LIST = `printf 'The rules:\\n- Allowed: admins\\n- Blocked: all others\\n'`;

  test('is held, with no checks too, and an approval lands it with no second call', async () => {
    const p = testProject();
    expect(await p.run(['touch b.txt; echo "I was not able to get the tests passing."'])).toMatchObject({
      ...HELD,
      reason: expect.stringContaining('get the tests passing'),
    });
    await approveWork(p.runsDir, 'one');
    expect(await p.run([])).toMatchObject({ status: 'done' });
    expect(p.calls).toHaveLength(1);
  });

  test('outlasts a repair, unless it was about the tests that the repair has mended', async () => {
    const repaired = (words: string) =>
      testProject({ checks: checks('test -f c.txt'), repairs: 1 }).run([
        `touch b.txt; ${words}`,
        'touch c.txt',
      ]);
    expect(await repaired(LIST)).toMatchObject({ ...HELD, cause: 'doubt' });
    expect(await repaired('echo Two tests still fail.')).toMatchObject({ status: 'done' });
  });
});

describe('held work', () => {
  test('is checked first, and stays held over a resume, which pays no agent', async () => {
    const p = testProject({ checks: checks('echo ran >>$OUT/checks') }, FILES);
    expect(await p.run([DELETE], { paths: ['test'] })).toMatchObject({ ...HELD, cause: 'guard' });
    expect(await p.run([], { paths: ['test'] })).toMatchObject(HELD);
    expect([p.noted('checks'), p.landings()]).toEqual([['ran'], []]);
  });

  test('is not held if the task names the file, or the guard is off', async () => {
    expect(await testProject({}, FILES).run([DELETE], { paths: ['test/a.test.js'] })).toMatchObject({
      status: 'done',
    });
    expect(await testProject({ guard: 'off' }, FILES).run([DELETE])).toMatchObject({ status: 'done' });
  });

  test('lands once approved, checked on a target that has moved, even if its folder is gone', async () => {
    const p = testProject({ checks: checks('echo *.txt >>$OUT/checks') }, FILES);
    await p.run([DELETE]);
    p.commit({ 'b.txt': 'b\n' });
    rmSync(p.worktree(), { recursive: true });
    await approveWork(p.runsDir, 'one');
    expect(await p.run([])).toMatchObject({ status: 'done' });
    expect(p.landed()).toEqual(['a.txt', 'b.txt', 'test/b.test.js']);
    expect(p.noted('checks').at(-1)).toBe('a.txt b.txt');
  });

  test('is held again if a person or a repair changes it after the approval', async () => {
    const p = testProject({ checks: checks('! test -f b.txt || test -f c.txt'), repairs: 1 }, FILES);
    await p.run([DELETE]);
    await approveWork(p.runsDir, 'one');
    p.sh('rm test/b.test.js', p.worktree());
    expect(await p.run([])).toMatchObject({ ...HELD, reason: expect.stringContaining('"parses"') });
    await approveWork(p.runsDir, 'one');
    p.commit({ 'b.txt': 'b\n' });
    expect(await p.run(['touch c.txt'])).toMatchObject(HELD);
    expect(p.landings()).toEqual([]);
  });

  test('is held again for a request that comes after the approval, though no file has changed', async () => {
    const p = testProject({}, FILES);
    await p.run([DELETE]);
    await approveWork(p.runsDir, 'one');
    expect(
      await p.run(['echo Needs approval: it drops a column'], {}, { resumeFrom: 'executor' }),
    ).toMatchObject(HELD);
  });

  test('can be sent back, and the agent is told why', async () => {
    const p = testProject({}, FILES);
    await p.run([`${DELETE}; touch b.txt`]);
    expect(await p.run(['git checkout main -- test'], {}, { resumeFrom: 'executor' })).toMatchObject({
      status: 'done',
    });
    expect(p.calls[1].prompt).toContain('deletes the test "adds" in test/a.test.js');
  });

  test('keeps its agent’s request over a repair, and one approval covers all that was shown', async () => {
    const p = testProject({ checks: checks('test -f b.txt'), repairs: 1 }, FILES);
    expect(await p.run([`${DELETE}; echo "Needs approval: it drops a column"`, 'touch b.txt'])).toMatchObject(
      {
        ...HELD,
        reason: expect.stringMatching(/deletes the test.*\n.*it drops a column/),
      },
    );
    await approveWork(p.runsDir, 'one');
    expect(await p.run([])).toMatchObject({ status: 'done' });
  });
});

test('the guard starts no git process for work that touches no test and no check', async () => {
  const verbsWith = async (guard: 'on' | 'off') => {
    const p = testProject({ guard, checks: checks('npm test || true') }, FILES);
    p.wrapGit('echo git >>$OUT/git');
    expect(await p.run(['echo b >lib.js'])).toMatchObject({ status: 'done' });
    return p.noted('git').length;
  };
  expect(await verbsWith('on')).toBe(await verbsWith('off'));
});
