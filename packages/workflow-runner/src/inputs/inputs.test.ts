import {
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  cleanEnvironment,
  commitAll,
  git,
  modelMock,
  steer,
  tempFolder,
  tempRepository,
  writeFiles,
} from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { script, Workbench } from '../../test/workbench.ts';
import type { ResumeOptions } from '../index.ts';

type Use = [tool: string, input: object];

const FILES = {
  'a.js': 'one\n',
  'src/b.js': 'needle\n',
  'src/c.js': 'hay\n',
  'lib/d.js': 'needle\n',
  '.gitignore': 'out\n',
};
const read = (file_path: string): Use => ['Read', { file_path }];
const GLOB: Use = ['Glob', { pattern: 'src/*.js' }];
const GREP: Use = ['Grep', { pattern: 'need+le', path: 'src' }];
const uses = (label: string, tools: Use[], options = {}) =>
  `agent(${JSON.stringify(steer(label, { tools }))}, ${JSON.stringify({ label, ...options })})`;
/** Longer than the lag of the clock that stamps files. */
const tick = () => sleep(50);

/** A run with the real `api` agent and its real tools, on the model mock. */
async function started(body: string, cwd = tempRepository(FILES), more: ResumeOptions = {}) {
  const bench = new Workbench(undefined, cwd);
  const options = { runAgent: undefined, env: cleanEnvironment((await modelMock()).env), ...more };
  await tick();
  expect(await bench.run(body, options)).toMatchObject({ status: 'completed' });
  await tick();
  const resume = async () => {
    const report = await bench.resume(options);
    const live = bench.events.flatMap((event) => (event.type === 'call_started' ? event.label : []));
    return { ...report, live };
  };
  return { bench, cwd, resume, preview: () => bench.preview(options) };
}

const write = (files: Record<string, string>) => (cwd: string) => writeFiles(cwd, files);
const remove = (path: string) => (cwd: string) => rmSync(join(cwd, path), { recursive: true });

describe.for([
  ['in git', tempRepository],
  ['outside git', tempFolder],
] as const)('%s', ([, makeFolder]) => {
  const body = `await Promise.all([${[
    uses('read', [read('a.js')]),
    uses('missing', [read('new.txt')]),
    uses('list', [GLOB]),
    uses('search', [GREP]),
    uses('declared', [], { inputs: ['lib/**', '!**/*.md'] }),
    uses('nothing', []),
  ].join()}])`;

  test('each change by someone else runs the calls that depended on it, once', async () => {
    const { cwd, resume } = await started(body, makeFolder(FILES));
    const steps: [string, (cwd: string) => void, string[]][] = [
      ['nothing', () => {}, []],
      ['a touch', () => utimesSync(join(cwd, 'a.js'), 1, 1), []],
      ['files that nobody saw', write({ 'z.txt': 'needle', 'lib/notes.md': 'x', 'src/c.js': 'straw\n' }), []],
      ['an edit of the same length', write({ 'a.js': 'two\n' }), ['read']],
      ['a file that was missing', write({ 'new.txt': '' }), ['missing']],
      ['a new match', write({ 'src/c.js': 'needle\n' }), ['search']],
      ['a match that is gone', write({ 'src/b.js': 'hay\n' }), ['search']],
      ['a new name', write({ 'src/e.js': 'hay\n' }), ['list']],
      ['a removal', remove('src/c.js'), ['list', 'search']],
      ['a moved folder', () => renameSync(join(cwd, 'lib'), join(cwd, 'src/lib')), ['declared', 'search']],
    ];
    for (const [name, change, live] of steps) {
      change(cwd);
      await tick();
      const report = await resume();
      expect([name, report.live.toSorted(), report.possiblyStale]).toEqual([name, live, 0]);
      expect((await resume()).live).toEqual([]);
    }
  });

  test.for([
    [
      'an agent’s edits',
      uses('w', [
        ['Edit', { file_path: 'a.js', old_string: 'one', new_string: 'two' }],
        ['Write', { file_path: 'src/n.js', content: 'needle' }],
      ]),
    ],
    ['an agent’s shell', uses('w', [['Bash', { command: 'echo 2 >a.js; rm src/b.js; mv lib src/lib' }]])],
    ['a command', `sh('echo 2 >a.js; echo x >new.txt; rm -r src')`],
  ])('%s do not count, and a later change to the same file does', async ([, change]) => {
    const { cwd, resume } = await started(`${body}; await ${change}`, makeFolder(FILES), {
      allow: ['edit', 'shell'],
    });
    expect(await resume()).toMatchObject({ live: [], possiblyStale: 0 });
    writeFiles(cwd, { 'a.js': 'one, by hand\n' });
    expect((await resume()).live).toContain('read');
  });
});

test('dependants run again, a dry run says why and writes nothing, and an undo finds the old answers', async () => {
  const { bench, cwd, resume, preview } = await started(
    `return pipeline([() => ${uses('a', [read('a.js')])}, () => ${uses('b', [read('src/b.js')])}], (f) => f(),
      (text, _, i) => agent('judge', { label: 'judge ' + i }).then(() => text))`,
  );
  const journal = readFileSync(bench.fileOfRun('journal.jsonl'));
  writeFiles(cwd, { 'a.js': 'BUG\n' });
  expect((await preview()).live).toMatchObject([{ label: 'a', reason: 'its inputs have changed: a.js' }]);
  expect(readFileSync(bench.fileOfRun('journal.jsonl'))).toEqual(journal);

  expect(await resume()).toMatchObject({
    live: ['a', 'judge 0'],
    result: [expect.stringContaining('BUG'), expect.anything()],
  });
  expect(bench.events).toContainEqual({
    type: 'notice',
    message: 'the inputs of 1 finished call have changed: a.js',
  });
  git(cwd, 'checkout', 'a.js');
  expect(await resume()).toMatchObject({
    live: [],
    result: [expect.stringContaining('one'), expect.anything()],
  });
});

test('an ignored file, a link’s target and an isolated agent’s files are inputs too', async () => {
  const cwd = tempRepository(FILES);
  writeFiles(cwd, { 'out/log': '1' });
  symlinkSync('a.js', join(cwd, 'link'));
  const calls = [
    uses('ignored', [read('out/log')]),
    uses('named', [], { inputs: 'out/log' }),
    uses('link', [read('link')]),
    uses('isolated', [read('a.js')], { isolation: 'worktree' }),
    uses('outside', [read('../elsewhere')]),
  ];
  const { resume } = await started(`await Promise.all([${calls.join()}])`, cwd);
  expect((await resume()).live).toEqual([]);
  writeFiles(cwd, { 'out/log': '2', 'a.js': '2' });
  expect((await resume()).live.toSorted()).toEqual(['ignored', 'isolated', 'link', 'named']);
});

test('what a task lands does not count', async () => {
  const prompt = steer('fix', { tools: [['Write', { file_path: 'a.js', content: 'mended\n' }]] });
  const body = `await ${uses('read', [read('a.js')])}; await task(${JSON.stringify(prompt)}, { title: 'Fix' })`;
  const { cwd, resume } = await started(body, undefined, { allow: ['edit'] });
  expect(readFileSync(join(cwd, 'a.js'), 'utf8')).toBe('mended\n');
  expect(await resume()).toMatchObject({ calls: { live: 0, cached: 1 }, possiblyStale: 0 });
});

test('an edit of the script does not count for a search that came across it', async () => {
  const body = `await ${uses('search', [['Grep', { pattern: 'needle' }]])}; await ${uses('read', [read('w.js')])}`;
  const bench = new Workbench(undefined, tempRepository({ ...FILES, 'w.js': script(body) }));
  const options = { runAgent: undefined, env: cleanEnvironment((await modelMock()).env) };
  await bench.run({ scriptPath: 'w.js' }, options);
  writeFiles(bench.cwd, { 'w.js': script(`${body}; return 1`) });
  expect((await bench.preview({ ...options, source: { scriptPath: 'w.js' } })).live).toMatchObject([
    { label: 'read' },
  ]);
});

test('someone else’s edit during the run counts, though the run writes other files later', async () => {
  const bench = new Workbench(async ({ prompt, cwd }) => {
    if (prompt === 'wait')
      await tick()
        .then(() => writeFiles(cwd, { 'a.js': 'by hand' }))
        .then(tick);
    return undefined;
  }, tempRepository(FILES));
  const body = `await agent('read', { inputs: ['a.js'], allow: [] }); await agent('wait', { allow: [] }); await sh('echo >z')`;
  await bench.run(body, { allow: ['shell'] });
  expect((await bench.preview()).live).toMatchObject([{ label: 'read' }]);
});

test('a change by the run does not bring back an answer that was out of date', async () => {
  const bench = new Workbench(({ cwd }, sight) => {
    if (sight === 2) writeFiles(cwd, { 'a.js': 'by the run' });
    return undefined;
  }, tempRepository(FILES));
  const source = (inputs: string) => ({
    script: `export const meta = { name: 'a', description: 'a' }; return agent('x', { inputs: ${inputs} })`,
  });
  await bench.run(source(`['a.js']`), { allow: ['edit'] });
  writeFiles(bench.cwd, { 'a.js': 'by hand' });
  await bench.resume({ source: source(`['a.js', 'src']`) });
  await tick();
  writeFiles(bench.cwd, { 'src/b.js': 'by hand' });
  expect((await bench.resume()).result).toBe('x#3');
});

describe('where the inputs are unknown', () => {
  const config = {
    '.tasuki/config.yaml': 'agents: { bot: { use: command, command: "cat >>made.txt; echo ok" } }',
  };

  test('the answer is kept, and counted once someone else has changed the repository', async () => {
    const body = `await agent('a'); await agent('b', { inputs: ['src'] }); await sh('true'); await agent('c', { inputs: [] })`;
    const { cwd, resume, preview } = await started(body, tempRepository({ ...FILES, ...config }), {
      agent: 'bot',
      allow: ['edit', 'shell', 'web'],
    });
    commitAll(cwd, 'What the run made');
    writeFiles(cwd, { 'out/ignored': '' });
    expect(await resume()).toMatchObject({ live: [], possiblyStale: 0 });

    rmSync(join(cwd, 'a.js'));
    expect(await preview()).toMatchObject({ live: [], possiblyStale: 2 });
    expect(await resume()).toMatchObject({ status: 'completed', live: [], possiblyStale: 2 });
    writeFiles(cwd, { 'src/b.js': 'changed' });
    expect(await resume()).toMatchObject({ calls: { cached: 1, live: 2 }, possiblyStale: 1 });
  });

  test('what an agent with a shell was seen to read still counts', async () => {
    const body = `await ${uses('x', [read('a.js'), ['Bash', { command: 'true' }]])}`;
    const { cwd, resume } = await started(body, undefined, { allow: ['shell'] });
    writeFiles(cwd, { 'src/b.js': 'changed' });
    expect(await resume()).toMatchObject({ live: [], possiblyStale: 1 });
    writeFiles(cwd, { 'a.js': 'changed' });
    expect(await resume()).toMatchObject({ live: ['x'], possiblyStale: 0 });
  });

  test('a change after a kill in the middle of a write is paid for by nobody, and is told', async () => {
    const body = `await ${uses('read', [read('a.js')])}; await sh('echo 2 >a.js')`;
    const { bench, resume } = await started(body, undefined, { allow: ['shell'] });
    const journal = bench.fileOfRun('journal.jsonl');
    writeFileSync(journal, /^[^]*?"type":"writing".*\n/.exec(readFileSync(journal, 'utf8'))?.[0] ?? '');
    expect(await resume()).toMatchObject({ calls: { live: 0, cached: 1 }, possiblyStale: 1 });
  });
});

test.for([
  ['that reads nothing', tempRepository, uses('x', [])],
  [
    'that reads and edits named files',
    tempRepository,
    uses('x', [read('a.js'), ['Write', { file_path: 'a.js', content: '' }]]),
  ],
  ['outside git', tempFolder, `${uses('x', [GLOB, GREP], { inputs: ['**'] })}; await sh('true')`],
] as const)('a run %s starts no git, nor does its resume', async ([, makeFolder, calls]) => {
  const spy = tempFolder({ git: '#!/bin/sh\necho "$@" >>"$0.log"\nexit 1\n' });
  const env = cleanEnvironment((await modelMock()).env);
  const { resume } = await started(`await ${calls}`, makeFolder(FILES), {
    allow: ['edit', 'shell'],
    env: { ...env, PATH: `${spy}:${env.PATH}` },
  });
  expect((await resume()).live).toEqual([]);
  expect(existsSync(join(spy, 'git.log'))).toBe(false);
});

test.for([() => tempRepository(), () => tempFolder()])(
  'an undone edit runs again what it has overwritten, and nothing that left the files alone',
  async (folder) => {
    const bench = new Workbench(async ({ prompt, cwd }) => {
      if (prompt !== 'look') writeFiles(cwd, { 'out.txt': prompt });
      await tick();
      return prompt;
    }, folder());
    const body = `return [await agent(args), (await sh('cat out.txt')).stdout]`;
    await bench.run(body, { args: 'good', allow: ['edit', 'shell'] });
    await bench.resume({ args: 'look' });
    await bench.resume({ args: 'good' });
    expect(bench.prompts).toEqual([]);

    await bench.resume({ args: 'bad' });
    expect((await bench.resume({ args: 'good' })).result).toEqual(['good', 'good']);
    expect(readFileSync(join(bench.cwd, 'out.txt'), 'utf8')).toBe('good');
    await bench.resume();
    expect(bench.prompts).toEqual([]);
  },
);
