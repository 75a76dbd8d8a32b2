import { describe, expect, test } from 'vitest';
import { META, openSandbox, run, script } from '../test/run-script.ts';
import { parseScript } from './index.ts';

const NO_BUDGET = { budgetTotal: null };

describe('steps', () => {
  test('requests come in the order issued, and replies settle them', async () => {
    const sandbox = openSandbox();
    const body = `phase('A'); log({}); console.warn('w', [1])
      const calls = [agent(42, { phase: 'B', f() {} }), agent({}, 'x').catch(String), diff('a..b')]
      clearTimeout(setTimeout(() => log('never'), 5))
      return [args, await Promise.all(calls), budget.spent(), budget.remaining()]`;
    expect(await sandbox.start(script(body), { args: [1], budgetTotal: 10 })).toEqual({
      state: { status: 'waiting' },
      requests: [
        { kind: 'phase', title: 'A' },
        { kind: 'log', message: '[object]' },
        { kind: 'log', message: '[warn] w [1]' },
        { kind: 'agent', id: 1, prompt: '42', options: { phase: 'B' }, phase: 'B' },
        { kind: 'agent', id: 2, prompt: '[object]', options: {}, phase: 'A' },
        { kind: 'diff', id: 3, range: 'a..b', options: {} },
        { kind: 'timer', id: 4, ms: 5 },
        { kind: 'clear_timer', id: 4 },
      ],
    });
    const text = 'é\0😀\ud800';
    const replies = [
      { id: 4 },
      { id: 3, value: text },
      { id: 2, error: { name: 'Cap', message: 'full' } },
      { id: 1, value: null },
    ];
    expect(await sandbox.reply(replies, 4)).toEqual({
      requests: [],
      state: { status: 'returned', value: [[1], [null, 'Cap: full', text], 4, 6] },
    });
  });

  test('an uncaught rejection names the line of the call', async () => {
    const sandbox = openSandbox();
    await sandbox.start(script('\n\nawait agent("a")'), NO_BUDGET);
    const { state } = await sandbox.reply([{ id: 1, error: { name: 'Error', message: 'no' } }], 0);
    expect(state.problem).toEqual({ message: 'no', location: { file: 'test.js', line: 4 } });
  });

  test('lines hold after a BOM, a shebang, CRLF and a long meta', async () => {
    const source = `\uFEFF#!/bin/x\n${META.replace(',', ',\n')}for (let i = 0; i < 1; i++) do i++; while (!i)\nnull.x // end`;
    const { state } = await openSandbox().start(
      parseScript(source.replaceAll('\n', '\r\n'), 'a.js'),
      NO_BUDGET,
    );
    expect(state.problem.location).toEqual({ file: 'a.js', line: 5 });
  });

  test('a return ends the run, whatever was thrown elsewhere or is still open', async () => {
    const body = `Promise.reject(1); setTimeout(() => { throw 1 }); await agent('a'); agent('b')
      return { n: NaN, d: new Date(0), f() {}, j: { toJSON: () => 1 }, a: [undefined] }`;
    expect((await run(body)).value).toEqual({ n: null, d: {}, j: {}, a: [null] });
  });

  test.each([
    ['return () => 1', 'returned a function'],
    ['const a = {}; a.a = a; return a', 'cannot be written as JSON'],
    ['return Array(100001).fill(0)', 'over the limit of 100000'],
    ['throw "text"', 'text'],
  ])('%s fails the run', async (body, message) => {
    expect((await run(body)).problem.message).toContain(message);
  });
});

describe('children', () => {
  test('have their own globals, args, group and log prefix', async () => {
    const children = {
      kid: `phase('P'); log('hi'); args.n++; globalThis.mine = 1; return [typeof shared, await agent('k', { phase: 'Q' })]`,
    };
    const body = `globalThis.shared = 1; const given = { n: 1 }
      return [await workflow('kid', given), await workflow('kid', given), given, typeof mine]`;
    const { value, logs, requests } = await run(body, { children });
    expect(value).toEqual([['undefined', 'echo:k'], ['undefined', 'echo:k'], { n: 1 }, 'undefined']);
    expect(logs).toEqual(['[kid] hi', '[kid] hi']);
    expect(requests.filter(({ kind }) => kind === 'agent').map(({ phase }) => phase)).toEqual([
      '▸ kid',
      '▸ kid #2',
    ]);
  });

  test('cannot nest, and fail with their own file and line', async () => {
    const { problem } = await run(`await workflow('kid')`, { children: { kid: `\nawait workflow('kid')` } });
    expect(problem).toMatchObject({
      message: expect.stringContaining('one level'),
      location: { file: 'kid.js', line: 3 },
    });
  });
});

describe('limits', () => {
  const SHORT = { sliceMs: 200 };
  const SMALL = { memoryBytes: 16 * 1024 * 1024 };

  test.each([
    ['while (true) {}', SHORT, 'computed for more than 0.2 s'],

    ['for (;;) try { await new Promise(() => { for (;;); }) } catch {}', SHORT, 'computed for more'],
    ['/(a+)+$/.test("a".repeat(60) + "b")', SHORT, 'computed for more'],
    ['const f = () => f() + 1; f()', {}, 'Maximum call stack'],
    [
      'const a = []; for (;;) try { a.push(new Uint8Array(1e6)) } catch {}',
      SMALL,
      'more than 16 MB of memory',
    ],
    ['const a = []; for (;;) a.push({ a })', SMALL, 'more than 16 MB of memory'],
    ['for (;;) agent("x".repeat(1e6))', SMALL, 'more than 16 MB of text'],
    ['agent("x".repeat(34e6))', {}, 'more than 32 MB'],
    ['for (let i = 0; ; i++) phase(i)', {}, 'more than 110000 calls'],
  ])('stops %s', async (code, limits, message) => {
    const { problem, requests } = await run(`log('before');\n${code}`, { limits });
    expect(problem.message).toContain(message);
    expect(problem.hint).toBeDefined();
    expect(problem.location).toEqual({ file: 'test.js', line: 3 });
    expect(requests).toEqual([{ kind: 'log', message: 'before' }]);
  });

  test('stops an endless chain of promise jobs', async () => {
    expect((await run('for (;;) await 0', { limits: SHORT })).problem.message).toContain('computed for more');
  });

  test('terminates a script that QuickJS cannot interrupt in time', async () => {
    const body = 'for (;;) "a".repeat(1e6).indexOf("a".repeat(5e5) + "b")';
    expect((await run(body, { limits: SHORT })).problem.message).toContain('computed for more');
  });

  test('close ends a busy script', async () => {
    const sandbox = openSandbox({ sliceMs: 600_000 });
    await sandbox.start(script('await agent("a"); for (;;);'), NO_BUDGET);
    const pending = sandbox.reply([{ id: 1 }], 0);
    await sandbox.close();
    expect((await pending).state.problem.message).toContain('stopped');
  });

  test('caps the log', async () => {
    const { logs } = await run('log("x".repeat(1e6)); for (let i = 0; i < 2000; i++) log(i)');
    expect([logs.length, logs[0].length]).toEqual([1001, 10_001]);
    expect(logs.at(-1)).toContain('later lines are dropped');
  });

  test('runs an agent for every item of the longest array', { timeout: 240_000 }, async () => {
    const { value } = await run(
      'return (await parallel(Array.from({ length: 1e5 }, (_, i) => () => agent(i)))).filter(Boolean).length',
    );
    expect(value).toBe(100_000);
  });
});
