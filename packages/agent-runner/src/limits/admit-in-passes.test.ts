import type { LimitPolicy } from '@tasuki/run-contracts';
import { cleanEnvironment, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { createAgentRunner } from '../agent-runner.ts';

const limits: LimitPolicy = {
  detection: { exitCodes: [9], patterns: ['429', 'Limit', 'overloaded'], needsFailure: true },
  cooldownMs: { rate_limit: 60_000 },
  retry: { passes: 3, firstWaitMs: 1, multiplier: 2, longestWaitMs: 2 },
};

function run(commands: string[], more = {}) {
  const candidates = commands.map((command, n) => ({
    name: `bot${n}`,
    backend: 'command' as const,
    provider: 'acme',
    command,
    limits,
  }));
  return createAgentRunner({ env: cleanEnvironment() })({
    prompt: 'Go.',
    cwd: tempFolder(),
    candidates,
    ...more,
  });
}

test.each([
  ['echo "429 rate limit"', { status: 'answered' }],
  ['echo "at app.js:429:1 and 1429" >&2; exit 3', { status: 'failed', launches: 1, exit: { code: 3 } }],
  [
    'exit 9',
    { status: 'limited', launches: 3, limit: { kind: 'rate_limit', resetSource: 'cooldown_policy' } },
  ],
  [
    'echo "HTTP 429, retry-after: 30"; exit 1',
    { message: 'HTTP 429, retry-after: 30', limit: { resetSource: 'retry_after' } },
  ],
  ['echo overloaded; exit 1', { limit: { kind: 'overloaded', retryable: true }, resetsAt: undefined }],
  ['echo "session limit, resets at 2100-01-01T00:00:00Z"; exit 1', { launches: 1, resetsAt: 4102444800_000 }],
  ['echo "weekly limit"; exit 1', { launches: 1, limit: { kind: 'quota_exhausted', retryable: false } }],
])('under a limit policy, `%s`', async (command, outcome) => {
  expect(await run([command])).toMatchObject(outcome);
});

test('a limit moves on to the next candidate, of the same provider too', async () => {
  expect(await run(['exit 9', 'echo done'])).toMatchObject({ value: 'done', agent: 'bot1', launches: 2 });
});

test('a call that may wait no longer gives up after its first pass', async () => {
  expect(await run(['exit 9'], { stopWaiting: AbortSignal.abort() })).toMatchObject({
    status: 'limited',
    launches: 1,
  });
});
