import { setImmediate as nextTurn } from 'node:timers/promises';
import * as api from '@tasuki/exec-run';
import { cleanEnvironment, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { captureOutput, enter } from './fixtures.ts';

const DETECTION = { exit_codes: [75], stderr_patterns: ['Too Many', '429'] };

function execute(command: string, { prompt = 'Hello', cwd = tempFolder(), quiet = false } = {}) {
  const env = cleanEnvironment({ NAME: 'maker' });
  return api.executeAgent(command, prompt, DETECTION, 'custom', { overloaded: 60 }, cwd, env, quiet);
}

test.each([
  [1, 'too many', undefined, false],
  [75, '', DETECTION, true],
  [1, 'TOO MANY requests', DETECTION, true],
  [null, 'too many', DETECTION, true],
  [1, 'at app.js:1429', DETECTION, true],
  [1, 'broken', DETECTION, false],
  [0, 'too many', DETECTION, false],
  [0, 'too many', { ...DETECTION, stderr_requires_nonzero_exit: false }, true],
])('isRateLimitError(%s, "%s"): %#', (code, output, detection, expected) => {
  expect(api.isRateLimitError(code, output, detection)).toBe(expected);
});

test('executeAgent sends the prompt, echoes both streams, and drops the stderr of a success', async () => {
  const output = captureOutput();
  expect(await execute('cat; echo " $NAME"; echo noise >&2')).toEqual({
    result: 'success',
    exitCode: 0,
    stdout: 'Hello maker\n',
    stderr: '',
  });
  expect(output).toEqual({ stdout: 'Hello maker\n', stderr: 'noise\n' });
});

test('executeAgent survives an agent that reads no prompt, and when quiet echoes stderr alone', async () => {
  const output = captureOutput();
  expect(
    await execute('echo out; echo err >&2; exit 3', { prompt: 'x'.repeat(2 ** 20), quiet: true }),
  ).toEqual({
    result: 'failure',
    exitCode: 3,
    stdout: 'out\n',
    stderr: 'err\n',
  });
  expect(output).toEqual({ stdout: '', stderr: 'err\n' });
});

test('executeAgent fails with no exit code when nothing can start', async () => {
  const failure = { result: 'failure', exitCode: null };
  expect(await execute(' ')).toMatchObject({ ...failure, stderr: 'Empty agent command' });
  expect(await execute('true', { cwd: `${tempFolder()}/absent` })).toMatchObject(failure);
});

test.each([
  [
    '429 overloaded',
    { kind: 'overloaded', availability_state: 'transient_failure', resume_source: 'cooldown_policy' },
  ],
  ['429, try again in 5 minutes', { kind: 'rate_limit', auto_resume: true, resume_source: 'retry_after' }],
  ['429 weekly limit', { kind: 'quota_exhausted', retryable: false, auto_resume: false }],
])('executeAgent describes the limit "%s", even on stdout', async (line, limit) => {
  expect(await execute(`echo Working; echo '${line}'; echo Bye; exit 1`, { quiet: true })).toMatchObject({
    result: 'rate_limit',
    exitCode: 1,
    limit: { provider: 'custom', raw_message: line, ...limit },
  });
});

test.each([
  ['noise\n  Review-Blocked: first \nblocked: second\nlast', ': Review-Blocked: first'],
  ['first\n last \n\n', ': last'],
  ['x'.repeat(501), `: ${'x'.repeat(500)}…`],
  [' \n', ''],
])('extractBlockReason: %#', (stderr, rest) => {
  expect(api.extractBlockReason(stderr)).toBe(`agent exited with non-zero code${rest}`);
});

test('runCompletionDrivenWorkerPool refills after each completion, and drains after a stop', async () => {
  const [steps, offers] = [[] as string[], [['a', 'b', 'dropped'], ['c'], ['never']]];
  const result = await api.runCompletionDrivenWorkerPool<string, string>({
    maxParallel: 2,
    fillSlots: (open) => {
      steps.push(`fill ${open}`);
      return offers.shift() ?? [];
    },
    runItem: (item) => nextTurn(item.toUpperCase()),
    onSettled: async (item, value) => {
      steps.push(`${item}=${value}`);
      return { stop: item === 'b' };
    },
  });
  expect(steps).toEqual(['fill 2', 'a=A', 'fill 1', 'b=B', 'c=C']);
  expect(result).toEqual({ launched: 3, completed: 3 });
});

test('runCompletionDrivenWorkerPool rejects with an item, while another still runs', async () => {
  const pool = api.runCompletionDrivenWorkerPool({
    maxParallel: 2,
    fillSlots: () => [new Promise(() => {}), Promise.reject(new Error('lost'))],
    runItem: (item) => item,
  });
  await expect(pool).rejects.toThrow('lost');
});

test('runConfiguredParentValidationBatch runs every real script, and reports those that fail', async () => {
  const scripts = { typecheck: 'echo wrong >&2; exit 2', 'lint:md': 'true' };
  const project = tempFolder({ 'package.json': JSON.stringify({ scripts }), '.npmrc': 'loglevel=silent' });
  enter(project);
  const output = captureOutput();
  const defaults = { pipeline: { parent_validations: ['typecheck', 'lint-md'] } };

  expect(await api.runConfiguredParentValidationBatch(defaults, project, { label: 'T' })).toEqual({
    validations: [
      {
        id: 'typecheck',
        source: 'runner',
        command: 'npm run typecheck',
        status: 'failed',
        summary: 'exit 2: wrong',
      },
      { id: 'lint-md', source: 'runner', command: 'npm run lint:md', status: 'passed', summary: 'exit 0' },
    ],
    failureOutputs: [expect.objectContaining({ label: 'typecheck', exitCode: 2, stderr: 'wrong\n' })],
  });
  expect(output.stdout).toBe(`  Running parent validations (T): typecheck, lint-md
  Parent validation typecheck: failed
  Parent validation lint-md: passed\n`);
  expect(await api.runConfiguredParentValidationBatch({}, project)).toEqual({
    validations: [],
    failureOutputs: [],
  });
});

test('runConfiguredParentValidations launches each entry in its repository, if it has a worktree', async () => {
  const output = captureOutput();
  const parent_validations = ['api', 'web'].map((repo) => ({ id: 'test-unit', repo }));
  const launches: unknown[] = [];
  const invoke = async (...launch: unknown[]) => {
    launches.push(launch);
    return { exitCode: null, stdout: '', stderr: '', timedOut: true };
  };
  const roots = { project: '/work/shop', repos: { api: '/work/api' } };

  expect(
    await api.runConfiguredParentValidations({ pipeline: { parent_validations } }, roots, { invoke }),
  ).toMatchObject([
    { id: 'test-unit', repo: 'api', status: 'failed', summary: 'timed out' },
    { id: 'test-unit', repo: 'web', status: 'failed' },
  ]);
  const definition = { id: 'test-unit', command: 'npm', args: ['run', 'test:unit'], timeoutMs: 600_000 };
  expect(launches).toEqual([[{ ...definition, displayCommand: 'npm run test:unit' }, '/work/api']]);
  expect(output.stdout).toContain('(shop): api:test-unit, web:test-unit\n');
});

test.each([
  [undefined, '+a -a +b -b'],
  [2, '+a +b -a -b'],
])('batches of one config queue for its concurrency of %s', async (parent_validation_concurrency, order) => {
  captureOutput();
  const defaults = { pipeline: { parent_validations: ['typecheck'], parent_validation_concurrency } };
  const steps: string[] = [];
  const invoke = async (_: unknown, cwd: string) => {
    steps.push(`+${cwd}`);
    steps.push(await nextTurn(`-${cwd}`));
    return { exitCode: 0, stdout: '', stderr: '' };
  };
  await Promise.all(['a', 'b'].map((cwd) => api.runConfiguredParentValidations(defaults, cwd, { invoke })));
  expect(steps.join(' ')).toBe(order);
});
