import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, git, tempFolder, tempRepository } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { edited, LIMIT, untilCancelled, Workbench } from '../test/workbench.ts';

const fanOut = (count: number) =>
  `return parallel(Array.from({ length: ${count} }, (_, i) => () => agent(i + 1)));`;

test('a result is in the journal before the script sees it', async () => {
  const bench = new Workbench(({ prompt }) =>
    prompt === 'b' ? readFileSync(bench.fileOfRun('journal.jsonl'), 'utf8') : undefined,
  );
  expect((await bench.run(`await agent('a'); return agent('b');`)).result).toContain('"value":"a#1"');
});

test('at a limit nothing more starts, and agents that are at work finish and are kept', async () => {
  const bench = new Workbench(async ({ prompt, stopWaiting }) => {
    if (prompt === '2') return { ...LIMIT, resetsAt: Date.UTC(2100, 0) };
    await eventually(() => stopWaiting?.aborted);
    return undefined;
  });
  expect(await bench.run(fanOut(5), { concurrency: 2 })).toMatchObject({
    status: 'paused',
    pause: { cause: 'limit', resetsAt: '2100-01-01T00:00:00.000Z' },
    calls: { live: 1, failed: 0 },
  });
  expect(bench.prompts).toEqual(['1', '2']);

  bench.behave = () => undefined;
  expect((await bench.resume()).result).toEqual(['1#1', '2#2', '3#1', '4#1', '5#1']);
});

test('a bad key stops the run with that reason, and never reaches the script as null', async () => {
  const bench = new Workbench(() => ({
    status: 'unusable',
    message: 'the key is refused',
    hint: 'Mend it.',
  }));
  expect(await bench.run(`log('got ' + (await agent('a')));`)).toMatchObject({
    status: 'failed',
    problem: { message: 'the key is refused', hint: 'Mend it.' },
  });
  expect(bench.events.map(({ type }) => type)).not.toContain('script_logged');
});

test('a spending cap pauses the run, and counts all attempts', async () => {
  const bench = new Workbench();
  expect((await bench.run(fanOut(4), { maxCostUsd: 2, concurrency: 1 })).pause).toEqual({ cause: 'cost' });
  expect(await bench.resume()).toMatchObject({ status: 'paused', calls: { live: 0, cached: 2 } });
  expect(await bench.resume({ maxCostUsd: 4 })).toMatchObject({
    status: 'completed',
    usage: { costUsd: 2 },
    totalUsage: { costUsd: 4 },
  });
});

describe('a loop that never meets its stop condition is ended by a backstop, with the cause', () => {
  const swallow = `for (;;) await agent('again').catch(() => {});`;
  test.for([
    ['over agents', `for (;;) await agent('again');`, 'cap of 5 agent calls'],
    ['that swallows refusals', swallow, 'without an agent’s answer'],
    [
      'that swallows refusals while another call is open',
      `agent('slow'); ${swallow}`,
      'without an agent’s answer',
    ],
    ['over timers', `for (;;) await new Promise((done) => setTimeout(done));`, 'without an agent’s answer'],
  ])('%s', async ([, body, cause]) => {
    const bench = new Workbench((call) => (call.prompt === 'slow' ? untilCancelled(call) : undefined));
    const report = await bench.run(body, { maxAgents: 5 });
    expect(report).toMatchObject({ status: 'failed', problem: { message: expect.stringContaining(cause) } });
  });
});

test('a promise that never settles ends the run, with the cause', async () => {
  expect(await new Workbench().run(`await agent('a'); await new Promise(() => {});`)).toMatchObject({
    status: 'failed',
    problem: { message: expect.stringContaining('can never settle') },
  });
});

test.for([
  ['an object', { a: [1] }, { a: [1] }],
  ['an array', [1, 'b'], [1, 'b']],
  ['JSON text', '{"a":1}', { a: 1 }],
  ['plain text', '[urgent] 5', '[urgent] 5'],
  ['null', null, null],
  ['nothing', undefined, undefined],
])('args as %s keep their type through a child and a resume', async ([, args, expected]) => {
  const cwd = tempFolder({
    'kid.js': `export const meta = { name: 'kid', description: 'd' }; return { args };`,
  });
  const bench = new Workbench(undefined, cwd);
  const results = [
    await bench.run(`return [{ args }, await workflow({ scriptPath: 'kid.js' }, args)];`, { args }),
    await bench.resume(),
  ];
  for (const { result } of results) expect(result).toEqual([{ args: expected }, { args: expected }]);
});

describe('isolation: worktree', () => {
  const isolated = (prompt: string) => `await agent('${prompt}', { isolation: 'worktree' });`;

  test('a changed worktree is kept and named, after a resume too, and an untouched one is removed', async () => {
    const bench = new Workbench(({ prompt, cwd }) => {
      if (prompt === 'edit') writeFileSync(join(cwd, 'new.txt'), 'work');
    }, tempRepository());
    const { worktrees } = await bench.run(isolated('edit') + isolated('look'));

    const [edit, look] = bench.calls.map(({ cwd }) => cwd);
    expect(worktrees.map(({ path, branch }) => [realpathSync(path), branch])).toEqual([
      [edit, `worktree-${bench.runId}-1`],
    ]);
    expect(readFileSync(join(edit, 'new.txt'), 'utf8')).toBe('work');
    expect([look === edit, existsSync(worktrees[0]!.path.replace(/1$/, '2'))]).toEqual([false, false]);
    expect(git(bench.cwd, 'status', '--short')).toBe('');
    expect((await bench.resume()).worktrees).toEqual(worktrees);
  });

  test('it has the copies and the set-up, which are no change, and the next call finds it warm', async () => {
    const cwd = tempRepository({
      '.gitignore': '.env\n*.key\n',
      '.worktreeinclude': '*.key\nnotes\n',
      '.tasuki/config.yaml': 'worktree: { copy: [.env], setup: "echo $$ > ready" }',
    });
    for (const name of ['.env', 'a.key', 'notes']) writeFileSync(join(cwd, name), '');
    const bench = new Workbench(
      (call) =>
        `${['.env', 'a.key', 'notes'].filter((name) => existsSync(join(call.cwd, name))).join()} ${readFileSync(join(call.cwd, 'ready'), 'utf8')}`,
      cwd,
    );
    const { result, worktrees } = await bench.run(
      `const one = ${isolated('one')} const two = ${isolated('two')} return [one, two];`,
    );
    const [one, two] = result as string[];
    expect([one, two, worktrees]).toEqual([expect.stringMatching(/^\.env,a\.key \d+/), one, []]);
  });

  test('an unfinished call goes on in the worktree that it had', async () => {
    const bench = new Workbench(({ cwd }, sight) => {
      if (sight > 1) return readFileSync(join(cwd, 'half.txt'), 'utf8');
      writeFileSync(join(cwd, 'half.txt'), 'half done');
      return LIMIT;
    }, tempRepository());
    expect((await bench.run(`return ${isolated('edit')}`)).worktrees).toHaveLength(1);
    expect((await bench.resume()).result).toBe('half done');
  });

  test('outside git the call rejects, and no agent runs in the user’s folder instead', async () => {
    const bench = new Workbench();
    const { result } = await bench.run(`try { ${isolated('edit')} } catch (error) { return error.name; }`);
    expect(result).toBe('WorktreeIsolationError');
    expect(bench.calls).toEqual([]);
  });
});

test('the stored result is never an earlier attempt’s', async () => {
  const bench = new Workbench();
  await bench.run(`return 1;`);
  expect(JSON.parse(readFileSync(bench.fileOfRun('result.json'), 'utf8'))).toEqual({ version: 1, result: 1 });

  await bench.resume(edited(`throw new Error('no');`));
  expect(existsSync(bench.fileOfRun('result.json'))).toBe(false);
});

test('a run folder that cannot be written is refused before any call', async () => {
  const bench = new Workbench(undefined, tempFolder({ '.tasuki/runs': 'a file in the way' }));
  await expect(bench.run(`await agent('a');`)).rejects.toMatchObject({
    code: 'storage_failed',
    location: { file: join(bench.cwd, '.tasuki/runs') },
  });
  expect(bench.calls).toEqual([]);
});
