import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, isAlive } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { command, harness, numberSchema } from '../../../test/harness.ts';

const using = (line, spec) => ({ candidates: [command(line, spec)] });

test('the prompt goes to stdin, and stdout less one newline is the answer', async () => {
  const { run } = await harness();
  expect(await run('$(x) @a\n', { ...using('cat; echo "$TASK"; echo'), env: { TASK: 'faq' } })).toMatchObject(
    {
      value: '$(x) @a\nfaq\n',
      usage: { inputTokens: 0, outputTokens: 0, costUsd: null },
    },
  );
});

test('a command that prints nothing is not run again', async () => {
  expect(await (await harness()).run('a', using('true'))).toMatchObject({ value: '', launches: 1 });
});

test.each(['{"n":1}', 'So {x}:\n```json\n{"n":1}\n```\nDone.', 'log {x}\n{"n":1}', 'It is {"n":"1"}.'])(
  'JSON is found in %j',
  async (output) => {
    const { run } = await harness({ files: { output } });
    expect(await run('a', { ...using('cat output'), schema: numberSchema })).toMatchObject({
      value: { n: 1 },
    });
  },
);

test('a repair carries the schema, the previous answer and the problem', async () => {
  const { run, cwd } = await harness();
  const line = `if [ -e first ]; then cat >second; echo '{"n":1}'; else cat >first; echo '{"n":0}'; fi`;
  expect(await run('count', { ...using(line), schema: numberSchema })).toMatchObject({
    value: { n: 1 },
    launches: 2,
  });
  expect(readFileSync(join(cwd, 'first'), 'utf8')).toContain(JSON.stringify(numberSchema));
  expect(readFileSync(join(cwd, 'second'), 'utf8')).toMatch(/^count[^]*\{"n":0\}[^]*\/n must be >= 1/);
});

test.each([
  ['echo "429 rate limit exceeded"', { status: 'answered' }],
  [
    'echo "Error: x\n at app.js:1429" >&2; exit 1',
    { kind: 'crashed', message: 'bot exited with code 1: Error: x' },
  ],
  ['echo "blocked: no spec\nbye" >&2; exit 2', { message: 'bot exited with code 2: blocked: no spec' }],
  ['echo "bad $ANTHROPIC_API_KEY" >&2; exit 1', { message: 'bot exited with code 1: bad [redacted]' }],
  ['kill -9 $$', { kind: 'crashed' }],
  ['exit 75', { status: 'limited', provider: 'bot', resetsAt: undefined }],
  ['echo "Usage limit reached, resets at 2100-01-01T00:00:00Z"; exit 1', { resetsAt: 4102444800_000 }],
  ['./no-such-bot', { status: 'unusable', message: expect.stringContaining('no-such-bot') }],
])('%j ends as %j', async (line, outcome) => {
  const { run } = await harness({ waitOnLimit: false });
  expect(await run('a', using(line))).toMatchObject(outcome);
});

test.each(['claude', 'codex'])('a missing %s program is unusable', async (backend) => {
  const outcome = await (await harness()).run('a', { candidates: [{ name: backend, backend }] });
  expect(outcome).toMatchObject({ status: 'unusable', message: expect.stringContaining('could not start') });
});

test('the deadline ends an agent that hangs', async () => {
  const { run } = await harness();
  expect(await run('a', using('sleep 600', { timeoutMs: 100 }))).toMatchObject({ kind: 'timeout' });
});

test('a quiet agent is left alone', async () => {
  const { run } = await harness({ timing: { stallMs: 1 } });
  expect(await run('a', using('sleep 0.3; echo done'))).toMatchObject({ value: 'done' });
});

test('a working agent is on record, and a cancel ends its tree though it ignores SIGTERM', async () => {
  const { run, cwd } = await harness();
  const [cancel, recordDir] = [new AbortController(), join(cwd, 'records')];
  const stubborn = using('trap "" TERM; sleep 600 & echo $! >tmp; mv tmp pid; wait');
  const running = run('a', { ...stubborn, recordDir, signal: cancel.signal });
  await eventually(() => existsSync(join(cwd, 'pid')));
  expect(readdirSync(recordDir)).toHaveLength(1);
  cancel.abort();
  expect(await running).toMatchObject({ status: 'cancelled' });
  expect(isAlive(Number(readFileSync(join(cwd, 'pid'), 'utf8')))).toBe(false);
  expect(readdirSync(recordDir)).toEqual([]);
});

test('a grandchild that holds stdout ends with the call', async () => {
  const { value } = await (await harness()).run('a', using('sleep 600 & echo $!'));
  expect(value).toMatch(/^\d+$/);
  expect(isAlive(Number(value))).toBe(false);
});

// No string can hold 600 MB, so these would fail if the output were kept whole.
test('of 600 MB of output, the answer keeps the end and the log the start, and both say so', async () => {
  const { run, cwd } = await harness();
  const logPath = join(cwd, 'log');
  const { value } = await run('a', { ...using('yes | head -c 600000000; echo END'), logPath });
  expect(value.slice(0, 5) + value.slice(-5)).toBe('[cut:y\nEND');
  expect(value.length).toBeLessThan(9e6);
  expect(statSync(logPath).size).toBeLessThan(11e6);
  expect(readFileSync(logPath, 'utf8').slice(-100)).toContain('log capped');
});

test('an endless line in a JSON stream is passed over', async () => {
  const result = JSON.stringify({ type: 'result', subtype: 'success', is_error: false, result: 'ok' });
  const { run } = await harness({
    files: { loud: `#!/bin/sh\nhead -c 600000000 /dev/zero; echo; echo '${result}'` },
  });
  const candidates = [{ name: 'loud', backend: 'claude', command: './loud' }];
  expect(await run('a', { candidates })).toMatchObject({ value: 'ok' });
});
