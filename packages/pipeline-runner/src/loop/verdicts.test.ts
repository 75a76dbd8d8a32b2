import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Command, Gate, Lander, Verdict } from '@tasuki/run-contracts';
import { localCommands, lockOwner } from '@tasuki/run-system';
import { tempFolder, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { answer, checks, report, reporters, stopBeforeCommit, testProject } from '../../test/project.ts';
import { openPipeline } from '../index.ts';

const WORK = 'echo b >b.txt';
const PASS: Verdict = { kind: 'pass' };

/** A gate that gives these verdicts in turn. */
function gateOf(verdicts: Verdict[], more: Partial<Gate> = {}) {
  const judged: string[][] = [];
  const gate: Gate = {
    id: 'mine',
    judge: async ({ files }) => (judged.push([...files]), verdicts.shift()!),
    ...more,
  };
  return { judged, extensions: { gates: [gate] } };
}

test.for([false, true])(
  'revise sends the feedback to the executor (before the commit: %s)',
  async (beforeCommit) => {
    const revise: Verdict = {
      kind: 'revise',
      feedback: { from: 'mine', text: 'c is missing', detail: 'see a' },
    };
    const { judged, extensions } = gateOf([revise, PASS], { beforeCommit });
    const p = testProject({ extensions, repairs: 1 });
    expect(await p.run([WORK, 'touch c.txt'])).toMatchObject({ status: 'done' });
    expect(p.calls[1]!.prompt).toMatch(/c is missing[^]*see a/);
    expect(judged).toEqual([['b.txt'], ['b.txt', 'c.txt']]);
  },
);

test('with its repairs spent, revise blocks the task in the gate’s name', async () => {
  const { extensions } = gateOf([{ kind: 'revise', feedback: { from: 'mine', text: 'no', hint: 'Ask.' } }]);
  expect(await testProject({ extensions }).run([WORK])).toMatchObject({
    status: 'blocked',
    cause: 'mine',
    reason: 'no',
    hint: 'Ask.',
  });
});

test('a task that waits holds no lock, and goes on without its agent or the gates that it has passed', async () => {
  const { extensions } = gateOf([
    { kind: 'wait', on: 'ci', reason: 'the build is running', retryAt: 5 },
    PASS,
  ]);
  const p = testProject({ extensions, repairs: 1, checks: checks('echo ran >>$OUT/checks') });
  expect(await p.run([WORK])).toMatchObject({
    status: 'deferred',
    on: 'ci',
    reason: 'the build is running',
    resetsAt: 5,
  });
  expect([lockOwner(p.folder().lockPath), p.landings()]).toEqual([undefined, []]);
  expect([(await p.run([])).status, p.noted('checks')]).toEqual(['done', ['ran']]);
});

test('a pass holds until the tree or the gate’s settings change', async () => {
  let setting = 'one';
  const { judged, extensions } = gateOf([PASS, PASS, PASS], { fingerprint: () => setting });
  const p = testProject({ extensions });
  const rounds = async (acts: string[] = []) => (
    await p.run(acts, {}, { mayLand: () => false }),
    judged.length
  );
  expect([await rounds([WORK]), await rounds()]).toEqual([1, 1]);
  setting = 'two';
  expect(await rounds()).toBe(2);
  p.commit({ 'theirs.txt': '' });
  expect(await rounds()).toBe(3);
});

test('what a gate writes is dropped, and what its agent spends is the task’s cost', async () => {
  const judge: Gate['judge'] = async (_, { runAgent, task, top }) => {
    await runAgent({ prompt: 'Review it.', cwd: top(), candidates: task.executors });
    return PASS;
  };
  const p = testProject({ extensions: gateOf([], { judge }).extensions });
  const { usage } = await p.run([WORK, 'echo mine >b.txt; touch notes.txt']);
  expect([p.landed(), p.read('b.txt'), usage.inputTokens]).toEqual([['a.txt', 'b.txt'], 'b\n', 20]);
});

test('a gate that throws blocks the task', async () => {
  const p = testProject({
    extensions: gateOf([], { judge: () => Promise.reject(new Error('broken')) }).extensions,
  });
  expect([await p.run([WORK]), p.landings()]).toMatchObject([{ status: 'blocked', reason: 'broken' }, []]);
});

test('a lander gets its saved state back, and its feedback travels the same road', async () => {
  const lander: Lander<number> = {
    id: 'mine',
    state: z.number(),
    async advance(_change, round = 0, { recordIntent }) {
      await recordIntent(round + 1);
      if (round === 0) return { kind: 'wait', on: 'review', reason: 'nobody has looked yet' };
      return round === 1 ? { kind: 'revise', feedback: { from: 'kim', text: 'add c' } } : PASS;
    },
  };
  const p = testProject({ land: 'mine', repairs: 1, extensions: { landers: [lander] } });
  expect(await p.run([WORK])).toMatchObject({ status: 'deferred', stage: 'integrate', on: 'review' });
  expect(await p.run(['touch c.txt'])).toMatchObject({ status: 'done', branch: 'tasuki/one' });
  expect([p.calls[1]!.prompt.includes('add c'), p.landed('tasuki/one')]).toEqual([
    true,
    ['a.txt', 'b.txt', 'c.txt'],
  ]);
});

test('an unknown lander is refused before anything runs', async () => {
  await expect(testProject({ land: 'brnach' }).open()).rejects.toThrow('there is no lander "brnach"');
});

test('set-up, hooks, checks and a task’s command all start through the command runner', async () => {
  const p = testProject({ checks: checks('true') });
  p.settings.worktree.setup = { command: 'true', timeoutMs: 60_000 };
  writeFiles(p.repo, { '.git/hooks/pre-commit': '#!/bin/sh\n' });
  const purposes: string[] = [];
  const commands = {
    start: (command: Command) => (purposes.push(command.purpose), localCommands.start(command)),
  };
  const runAgent = async ({ cwd }: { cwd: string }) => {
    writeFiles(cwd, { 'b.txt': '' });
    return { ...answer(''), agent: 'a', launches: 1, usage: { inputTokens: 0, outputTokens: 0, costUsd: 0 } };
  };
  const { repo: checkout, runsDir, settings, env } = p;
  const pipeline = await openPipeline({ checkout, runsDir, settings, env, runAgent, commands });
  await pipeline.run(p.task([]));
  await pipeline.run(p.task([], { id: 'two', command: { script: 'true' } }));
  expect(purposes).toEqual(['setup', 'hook', 'setup', 'check', 'setup', 'job']);
});

test('the prompts of a native project do not speak of SpecDojo', async () => {
  const p = testProject();
  await p.run([WORK, answer(report)], { reporters });
  expect(p.calls.map(({ prompt }) => /<(\w+)_executor_evidence>/.exec(prompt)?.[1])).toEqual([
    'tasuki',
    'tasuki',
  ]);
  expect(p.calls.map(({ prompt }) => prompt).join()).not.toMatch(/specdojo/i);
});

describe('a task that was begun inside the checkout', () => {
  const WORK = `echo "require('mine')" >main.js`;

  /** It has stopped after its executor, and worktrees now go outside. */
  async function begunInside(check: string, setUp?: string) {
    const p = testProject(
      { checks: checks(check) },
      { '.gitignore': 'node_modules\nvenv/\n', 'main.js': '' },
    );
    writeFiles(p.repo, { 'node_modules/mine/index.js': '' });
    p.settings.worktree = {
      baseDir: join(p.runsDir, 'worktrees'),
      copy: [],
      setup: setUp ? { command: setUp, timeoutMs: 60_000 } : undefined,
    };
    const inside = p.worktree();
    await p.run([`${WORK}; ${stopBeforeCommit(p.repo)}`]);
    p.settings.worktree.baseDir = tempFolder();
    return { p, inside };
  }

  test.for(['goes on', 'has lost its worktree', 'begins anew'])(
    'is checked outside when it %s',
    async (how) => {
      const { p, inside } = await begunInside('node main.js');
      if (how === 'has lost its worktree') rmSync(inside, { recursive: true });
      expect(
        await p.run(how === 'goes on' ? [] : [WORK], {}, { restart: how === 'begins anew' }),
      ).toMatchObject({
        status: 'blocked',
        reason: expect.stringContaining("Cannot find module 'mine'"),
        worktree: p.worktree(),
      });
      expect(existsSync(inside)).toBe(false);
    },
  );

  test('gets a new set-up in place of the one that names the old path, and no agent runs while that fails', async () => {
    const { p } = await begunInside(
      'test "$(cat venv/path)" = "$PWD"',
      'test ! -e $OUT/offline && mkdir venv && pwd >venv/path',
    );
    p.settings.repairs = 1;
    p.sh('touch $OUT/offline');
    expect(await p.run([])).toMatchObject({
      status: 'blocked',
      reason: 'the set-up command exited with code 1',
    });
    p.sh('rm $OUT/offline');
    expect(await p.run([])).toMatchObject({ status: 'done', changedFiles: ['main.js'] });
  });
});
