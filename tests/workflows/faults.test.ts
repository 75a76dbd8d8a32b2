import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, steer } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { fanOut, project, runIdIn, script } from './project.ts';

const numberOf = (prompt: string) => Number(prompt.split(' ')[1]);

test('killed with SIGKILL after 10 of 50 calls: those stay cached, a torn line is forgiven, other damage is named', async () => {
  let killed = false;
  const { cwd, mock, start, tasuki, json } = await project({ 'main.js': fanOut(50) }, ({ prompt }) => ({
    hang: !killed && numberOf(prompt) > 10,
  }));
  const runner = start('workflow', 'run', 'main.js');
  await eventually(
    () => runner.output.stderr.match(/^ {2}done /gm)?.length === 10 && mock.requests.length === 18,
  );
  const runId = runIdIn(await runner.kill('SIGKILL'));
  killed = true;
  expect((await json('runs', 'list')).value.runs).toMatchObject([{ runId, status: 'interrupted' }]);

  const journal = join(cwd, '.tasuki/runs', runId, 'journal.jsonl');
  appendFileSync(journal, '{"type":"settled","id":11,"val');
  const { code, value } = await json('workflow', 'resume', runId);
  expect([code, value.calls]).toEqual([0, { live: 40, cached: 10, failed: 0 }]);
  expect(value.result).toEqual(Array.from({ length: 50 }, (_, index) => `echo:call ${index + 1}`));
  expect(mock.prompts.filter((prompt) => numberOf(prompt) <= 10)).toHaveLength(10);

  writeFileSync(journal, readFileSync(journal, 'utf8').split('\n').with(4, 'rubbish').join('\n'));
  expect(await tasuki('workflow', 'resume', runId)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('journal.jsonl:5: the journal is damaged'),
  });
});

test('an unknown run id is an error, and a new run after a failed one gets a new id', async () => {
  const { mock, json } = await project({ 'main.js': script(`await agent('a');\nthrow new Error('boom');`) });
  const first = await json('workflow', 'run', 'main.js');
  expect(first).toMatchObject({ code: 1, value: { status: 'failed', error: { location: { line: 3 } } } });
  expect(first.stderr).toContain('--script FILE');

  const unknown = await json('workflow', 'resume', `${first.value.runId}0`);
  expect(unknown).toMatchObject({ code: 1, value: { error: { code: 'not_found' } } });
  expect(unknown.stderr).toContain(`Did you mean "${first.value.runId}"?`);

  expect((await json('workflow', 'run', 'main.js')).value.runId).not.toBe(first.value.runId);
  expect(mock.prompts).toEqual(['a', 'a']);
});

test('a second process that resumes a run that is still going is refused, naming the owner', async () => {
  const { mock, start, tasuki, json } = await project({ 'main.js': fanOut(1) }, () => ({ hang: true }));
  const runner = start('workflow', 'run', 'main.js');
  await eventually(() => mock.requests.length === 1 && runner.output.stderr.includes('wf_'));

  const second = await tasuki('workflow', 'resume', runIdIn(runner.output));
  expect(second.code).toBe(1);
  expect(second.stderr).toContain(`is still going, in workflow run (pid ${runner.pid} `);
  expect((await json('runs', 'list')).value.runs).toMatchObject([{ status: 'running' }]);
  expect(mock.requests).toHaveLength(1);
});

test('15 of 22 calls fail under .filter(Boolean): status, exit code and report all show the losses', async () => {
  const body = `return (await pipeline(Array(22).fill(0), (_, __, i) => agent('call ' + i))).filter(Boolean).length;`;
  const { tasuki } = await project({ 'main.js': script(body) }, ({ prompt }) =>
    numberOf(prompt) < 15 ? { status: 400, message: 'no thanks' } : {},
  );
  const { code, stdout, stderr } = await tasuki('workflow', 'run', 'main.js');

  expect([code, stdout]).toEqual([3, '7\n']);
  expect(stderr).toContain('15 calls failed:');
  expect(
    stderr.match(/call \d+ \[request_rejected\]: .*no thanks\n {4}log: \.git\/tasuki-runs/g),
  ).toHaveLength(15);
  expect(stderr).toMatch(/completed with failures\..*\nagents=22 tokens=770 cached=0 failed=15 /);
});

test('a usage limit at call 5 of 200: no further starts and no null; it parks, then waits, then finishes', async () => {
  const limits = [{ 'retry-after': '3600' }, { 'retry-after-ms': '1200' }];
  const { mock, json } = await project({ 'main.js': fanOut(200) }, ({ prompt }) =>
    prompt === 'call 5' && limits.length > 0 ? { status: 429, headers: limits.shift() } : {},
  );
  const parked = await json('workflow', 'run', 'main.js', '--no-wait', '--concurrency', '1');
  const { runId } = parked.value;
  expect(parked).toMatchObject({ code: 75, value: { status: 'paused', calls: { live: 4, failed: 0 } } });
  expect(parked.stderr).toContain(`To go on: tasuki workflow resume ${runId}`);
  expect(mock.requests).toHaveLength(5);

  const resumed = await json('workflow', 'resume', runId, '--wait', '--concurrency', '8');
  expect(resumed).toMatchObject({ code: 0, value: { calls: { live: 196, cached: 4, failed: 0 } } });
  expect(resumed.value.result).not.toContain(null);
});

test('a parked run goes on with another agent, and keeps what it has', async () => {
  const files = {
    'main.js': fanOut(2),
    '.tasuki/config.yaml': 'agents: { api: {}, spare: { command: cat } }',
  };
  const { json } = await project(files, ({ prompt }) =>
    prompt === 'call 2' ? { status: 429, headers: { 'retry-after': '3600' } } : {},
  );
  const { runId } = (await json('workflow', 'run', 'main.js', '--no-wait', '--concurrency', '1')).value;
  const { value } = await json('workflow', 'resume', runId, '--agent', 'spare');
  expect(value.result).toEqual(['echo:call 1', expect.stringMatching(/^call 2/)]);
});

test('good output that mentions 429 or a rate limit, or a crash at app.js:1429, is not a limit', async () => {
  const { json } = await project({
    'main.js': script(`return [await agent('good'), await agent('crash')];`),
    '.tasuki/config.yaml': 'agents: { bot: { command: ./bot.sh } }',
    'bot.sh': `#!/bin/sh\ngrep -q good && printf 'HTTP 429 means rate limit' && exit\necho 'at app.js:1429' >&2\nexit 1\n`,
  });
  expect(await json('workflow', 'run', 'main.js', '--no-wait')).toMatchObject({
    code: 3,
    value: { result: ['HTTP 429 means rate limit', null], failures: [{ kind: 'crashed' }] },
  });
});

test('a budget of 100 and three concurrent calls of 100: the overshoot is bounded and reported, and the cap holds after resume', async () => {
  const { mock, tasuki, json } = await project({ 'main.js': fanOut(6) }, async () => {
    await eventually(() => mock.requests.length >= 3);
    return { out: 100 };
  });
  const first = await tasuki('workflow', 'run', 'main.js', '--budget', '100', '--concurrency', '3');
  expect(first.code).toBe(3);
  expect(first.stderr).toContain('Budget: 300 of 100 output tokens spent, 200 over');

  const { value } = await json('workflow', 'resume', runIdIn(first));
  expect(value).toMatchObject({
    budget: { total: 100, spent: 300 },
    calls: { live: 0, cached: 3, failed: 3 },
  });
  expect(mock.requests).toHaveLength(3);
});

test('the model never gives valid JSON, runs out of turns, or times out: three error kinds, and siblings finish', async () => {
  const read = ['Read', { file_path: 'main.js' }] as [string, unknown];
  const calls = [
    [steer('invalid', { so: [{}] }), { schema: { type: 'object', required: ['n'] } }],
    [steer('endless', { tools: [read, read, read, read, read] })],
    ['sibling'],
  ];
  const { mock, json } = await project(
    {
      'main.js': script(`return pipeline(args, (call) => agent(...call));`),
      '.tasuki/config.yaml': 'agents: { api: { maxTurns: 3 }, hasty: { use: api, timeout: 1s } }',
    },
    ({ prompt }) => (prompt === 'silent' ? { hang: true } : undefined),
  );
  const [patient, hasty] = await Promise.all([
    json('workflow', 'run', 'main.js', '--args', JSON.stringify(calls)),
    json('workflow', 'run', 'main.js', '--args', '[["silent"]]', '--agent', 'hasty'),
  ]);

  expect(patient.value.result).toEqual([null, null, 'echo:sibling']);
  const kinds = [...patient.value.failures, ...hasty.value.failures].map(({ kind }) => kind);
  expect(kinds.toSorted((a, b) => a.localeCompare(b))).toEqual(['invalid_output', 'timeout', 'turn_limit']);
  expect(mock.prompts.filter((prompt) => prompt === 'invalid')).toHaveLength(2);
  expect(mock.prompts.filter((prompt) => prompt === 'endless')).toHaveLength(3);
});

test('args as an object, JSON text, plain text or nothing keep their type on the command line', async () => {
  const { json } = await project({ 'main.js': script(`return { args };`) });
  const { value } = await json('workflow', 'run', 'main.js');
  expect(value.result).toEqual({});
  for (const [text, args] of [
    ['{"a":[1]}', { a: [1] }],
    ['"5"', '5'],
    ['1234e56', '1234e56'],
  ] as const) {
    expect((await json('workflow', 'resume', value.runId, '--args', text)).value.result).toEqual({ args });
  }
});

test('a prompt that holds @file or starts with /command reaches the model as text', async () => {
  const { mock, tasuki } = await project({
    'main.js': script(`await agent('/context'); await agent('see @note.txt');`),
    'note.txt': 'MARKER',
  });
  await tasuki('workflow', 'run', 'main.js');
  expect(mock.requests.map(({ raw }) => raw)).toEqual(['/context', 'see @note.txt']);
  expect(JSON.stringify(mock.requests)).not.toContain('MARKER');
});
