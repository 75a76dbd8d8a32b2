import { expect, test } from 'vitest';
import { edited, script, Workbench } from '../../test/workbench.ts';
import { writeFiles } from '@tasuki/test-kit';
import { inspectRun } from '../index.ts';

test('a throw in a stage gives null, and is a failure with its line and item until the script is mended', async () => {
  const body = (field: string) =>
    `return pipeline([{ file: 'a.js' }, { file: 'b.js' }], ({ file }) => agent(file),\n(text, _, i) => i ? text.${field}() : text)`;
  const bench = new Workbench();
  const report = await bench.run(body('no.trim'));

  expect(report).toMatchObject({
    status: 'completed_with_failures',
    result: ['a.js#1', null],
    calls: { live: 2, failed: 0 },
    failures: [
      {
        kind: 'threw',
        label: 'pipeline[1] (b.js)',
        message: expect.stringMatching(/^TypeError/),
        location: { line: 3 },
      },
    ],
  });
  expect(inspectRun(bench.runId, { cwd: bench.cwd }).failures).toEqual(report.failures);
  expect((await bench.preview()).failures).toEqual(report.failures);
  expect(await bench.resume()).toMatchObject({ status: 'completed_with_failures', calls: { live: 0 } });
  expect(await bench.resume(edited(body('trim')))).toMatchObject({ status: 'completed', calls: { live: 0 } });
});

test.for([
  ['a value with no stack', `parallel([() => { throw 'no' }])`, 'no'],
  ['a rejected item', `pipeline([Promise.reject(new Error('no'))], (x) => x)`, 'no'],
  ['a child that is not found', `parallel([() => workflow('nowhere')])`, 'nowhere'],
  ['a diff that cannot be taken', `parallel([() => diff('x', { base: true })])`, '"base"'],
  ['an inner fan-out', `parallel([() => parallel([() => null.x])])`, 'TypeError'],
])('%s is one failure', async ([, call, message]) => {
  expect((await new Workbench().run(`\nawait ${call}`)).failures).toMatchObject([
    { kind: 'threw', message: expect.stringContaining(message), location: { line: 3 } },
  ]);
});

test('a throw in a child names the child’s file', async () => {
  const bench = new Workbench();
  writeFiles(bench.cwd, { 'child.js': script('return parallel([() => null.x])', 'child') });
  expect((await bench.run(`return workflow({ scriptPath: 'child.js' })`)).failures).toMatchObject([
    { phase: '▸ child', location: { file: expect.stringMatching(/child\.js$/), line: 2 } },
  ]);
});

test('a call that fails by rejecting is listed once, and a throw that the script catches not at all', async () => {
  const bench = new Workbench();
  writeFiles(bench.cwd, { 'child.js': script(`return agent('b', { agentType: 'none' })`, 'child') });
  const { failures } = await bench.run(`await parallel([
    () => agent('a', { agentType: 'none' }),
    () => workflow({ scriptPath: 'child.js' }),
    () => { try { null.x } catch {} },
  ])`);
  expect(failures.map(({ kind }) => kind)).toEqual(['agent_type', 'agent_type']);
});

test('throws without number are listed up to a limit, which the last one names', async () => {
  const { failures, result } = await new Workbench().run(
    'return (await pipeline(Array(5000).fill(0), (x) => x.y.z)).length',
  );
  expect([result, failures.length]).toEqual([5000, 1001]);
  expect(failures.at(-1)?.label).toContain('no more are listed');
});
