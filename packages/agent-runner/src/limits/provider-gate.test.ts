import { eventually, modelMock, steer } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { api, command, harness } from '../../test/harness.ts';

const limitUntil2100 = {
  status: 429,
  headers: {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-reset': '4102444800',
  },
};
const oneAtATime = { candidates: [{ ...api, concurrency: 1 }] };
const names = (count) => Array.from({ length: count }, (_, index) => String(index + 1));

test('a limit at call 5 of 200 stops further starts, and a runner that will not wait parks the rest', async () => {
  const { run, mock } = await harness({
    waitOnLimit: false,
    reply: ({ prompt }) => (prompt === '5' ? limitUntil2100 : undefined),
  });
  const outcomes = await Promise.all(names(200).map((name) => run(name, oneAtATime)));
  expect(mock.prompts).toEqual(names(5));
  expect(outcomes.filter(({ status }) => status === 'answered')).toHaveLength(4);
  expect(outcomes.filter(({ resetsAt }) => resetsAt === 4102444800_000)).toHaveLength(196);
});

test('no request is sent before the reset, and then every call finishes', async () => {
  let limitedAt = 0;
  const later = [];
  const { run, eventsOf } = await harness({
    reply: ({ prompt }) => {
      if (limitedAt) later.push(Date.now() - limitedAt);
      if (prompt !== '5' || limitedAt) return undefined;
      limitedAt = Date.now();
      return { status: 429, headers: { 'retry-after-ms': '300' } };
    },
  });
  const outcomes = await Promise.all(names(20).map((name) => run(name, oneAtATime)));
  expect(outcomes.map(({ value }) => value)).toEqual(names(20).map((name) => `echo:${name}`));
  expect(Math.min(...later)).toBeGreaterThanOrEqual(300);
  expect(eventsOf('agent_waiting')[0]).toMatchObject({ provider: 'api', message: 'API error: 429 mock 429' });
});

test('an outage is probed by one call at a time', async () => {
  let down = true;
  const { run, mock, eventsOf } = await harness({
    reply: () => (down ? { status: 529, delay: 5 } : undefined),
  });
  const first = run('0');
  await eventually(() => eventsOf('agent_waiting').length > 0);
  const rest = names(8).map((name) => run(name));
  await eventually(() => mock.requests.length >= 12);
  expect(mock.peak).toBe(1);
  down = false;
  expect((await Promise.all([first, ...rest])).map(({ status }) => status)).toEqual(
    Array(9).fill('answered'),
  );
});

test('a limit in mid-conversation repeats no turn, and the wait is not counted against the deadline', async () => {
  const { run, mock } = await harness({
    files: { a: 'text' },
    reply: () => (mock.requests.length === 3 ? { status: 429, headers: { 'retry-after': '4' } } : undefined),
  });
  const read = ['Read', { file_path: 'a' }];
  const outcome = await run(steer('a', { tools: [read, read] }), {
    candidates: [{ ...api, timeoutMs: 3_900 }],
  });
  expect(outcome).toMatchObject({ value: 'tool:1\ttext', usage: { inputTokens: 300 } });
  expect(mock.requests.map(({ turn }) => turn)).toEqual([0, 1, 2, 2]);
});

test('a fallback takes the call, and later calls do not try the closed provider', async () => {
  const { run, mock, eventsOf } = await harness({ reply: () => limitUntil2100 });
  const call = { candidates: [api, command('cat')] };
  expect(await run('a', call)).toMatchObject({ value: 'a', agent: 'bot', launches: 2 });
  expect(await run('b', call)).toMatchObject({ value: 'b', agent: 'bot', launches: 1 });
  expect(mock.prompts).toEqual(['a']);
  const event = { type: 'agent_fell_back', from: 'api', to: 'bot', message: 'API error: 429 mock 429' };
  expect(eventsOf('agent_fell_back')).toEqual([event, event]);
});

test('`stopWaiting` parks the calls that wait and spares those that work; `signal` cancels', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const { run, mock, eventsOf } = await harness({
    reply: ({ prompt }) => (prompt === 'slow' ? held : limitUntil2100),
  });
  const [stop, cancel] = [new AbortController(), new AbortController()];
  const working = run('slow', { stopWaiting: stop.signal });
  await eventually(() => mock.requests.length === 1);
  const waiting = [run('a', { stopWaiting: stop.signal }), run('b', { signal: cancel.signal })];
  await eventually(() => eventsOf('agent_waiting').length === 2);
  stop.abort();
  cancel.abort();
  expect(await Promise.all(waiting)).toMatchObject([{ status: 'limited' }, { status: 'cancelled' }]);
  release();
  expect(await working).toMatchObject({ value: 'echo:slow' });
  // That answer began before the limit, and so has not lifted it.
  expect(await run('c', { stopWaiting: stop.signal })).toMatchObject({ status: 'limited', launches: 0 });
});

test('an outage, or a limit with no reset, parks the calls once it has lasted too long', async () => {
  const gone = await modelMock();
  await gone.close();
  const down = await harness({ env: gone.env, timing: { outagePatienceMs: 50 } });
  const limited = await harness({ reply: () => ({ status: 429 }), timing: { limitPatienceMs: 50 } });
  expect(await Promise.all([down.run('a'), down.run('b'), limited.run('c')])).toMatchObject([
    { status: 'limited', message: expect.stringContaining('ECONNREFUSED') },
    { status: 'limited' },
    { status: 'limited', resetsAt: undefined },
  ]);
});

test('a request that alone keeps getting 500 fails, and does not stall the others', async () => {
  const { run } = await harness();
  let outcome;
  const poisoned = run(steer('bad', { status: 500 })).then((end) => (outcome = end));
  while (!outcome) expect(await run('good')).toMatchObject({ value: 'echo:good' });
  expect(await poisoned).toMatchObject({
    kind: 'request_rejected',
    message: expect.stringContaining('serves others'),
  });
});

test('agents of one provider share its concurrency', async () => {
  const { run, mock } = await harness({
    reply: () => eventually(() => mock.requests.length >= 3),
  });
  const agent = (name) => ({ ...api, name, provider: 'shared', concurrency: 3 });
  await Promise.all(names(9).map((name) => run(name, { candidates: [agent(name)] })));
  expect(mock.peak).toBe(3);
});
