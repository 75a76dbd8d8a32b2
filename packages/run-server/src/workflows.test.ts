import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { eventually, writeFiles } from '@tasuki/test-kit';
import { inspectRun } from '@tasuki/workflow-runner';
import { expect, test } from 'vitest';
import { servedProject } from '../test/served-project.ts';

const HELD = `await agent('$ echo one', { label: 'first' }); log('halfway');
return agent('$ hold; echo two', { label: 'second' });`;

const states = ({ calls }) => calls.map(([place, { state }]) => `${place} ${state}`).join();

test('an update holds only what has changed since the last', async () => {
  const { get, startWorkflow, release } = await servedProject();
  const { runId } = await startWorkflow(`await agent('$ echo one'); log('halfway');
    await parallel([() => agent('$ hold; echo two'),
      () => agent('$ sleep 600')]);`);
  let first;
  await eventually(async () => {
    first = await get(`runs/${runId}`);
    return first.calls.filter(([, call]) => call.agent).length === 3;
  });
  expect(first).toMatchObject({ isWhole: true, messages: [{ text: 'halfway' }] });
  expect(states(first)).toBe('0 done,1 running,2 running');

  const since = () => get(`runs/${runId}?after=${first.cursor}`);
  expect(await since()).toMatchObject({ isWhole: false, calls: [], messages: [] });
  release();
  await eventually(async () => states(await since()) === '1 done');
  expect(states(await get(`runs/${runId}?after=from-another-server.9.9.9`))).toBe('0 done,1 done,2 running');
});

test('a call shows its prompt, answer and log, and never a file outside the run data', async () => {
  const { cwd, side, get, startWorkflow } = await servedProject();
  const prompt = "Look:\n\n--- a heading\n$ printf '\\033[31mred\\033[0m' >&2; echo answer";
  const { runId, ended } = await startWorkflow(
    `await agent(${JSON.stringify(prompt)}); await agent('$ yes | head -c 300000'); return { ok: true };`,
  );
  await ended;
  const texts = await get(`runs/${runId}/calls/1`);
  expect(texts).toMatchObject({ prompt: { text: prompt }, answer: { text: 'answer' } });
  expect(texts.log.text).toMatch(/^--- bot\n[^]*red/);
  expect(texts.log.text).not.toContain('\u001b');
  expect(await get(`runs/${runId}/calls/2`)).toMatchObject({
    prompt: { text: '$ yes | head -c 300000' },
    answer: { note: 'Only the first 256 KiB are shown.' },
    log: { note: expect.stringContaining('Only the last 256 KiB') },
  });
  expect(JSON.parse((await get(`runs/${runId}/result`)).text)).toEqual({ ok: true });

  const log = join(cwd, '.tasuki/runs', runId, 'calls/1.log');
  rmSync(log);
  symlinkSync(join(side, 'private.js'), log);
  expect(await get(`runs/${runId}/calls/1`)).toEqual({ answer: { text: 'answer' } });
});

test('a run is cancelled, resumed with its cached calls, and stopped with the server', async () => {
  const { cwd, get, act, server, startWorkflow } = await servedProject();
  const { runId, ended } = await startWorkflow(HELD);
  const run = { kind: 'workflow', id: runId };
  await eventually(async () => states(await get(`runs/${runId}`)) === '0 done,1 running');
  expect((await act({ type: 'resume', ...run })).status).toBe(409);

  expect((await act({ type: 'cancel', ...run })).body.message).toBe(`${runId} has stopped.`);
  expect((await ended).status).toBe('cancelled');
  expect((await get(`runs/${runId}`)).actions).toEqual([{ type: 'resume', ...run }]);

  expect((await act({ type: 'resume', ...run })).body.hint).toContain(
    'If you stop "tasuki ui", it stops too',
  );
  await eventually(async () => states(await get(`runs/${runId}`)) === '0 cached,1 running');
  expect((await get('overview')).hosted).toEqual([runId]);
  await server.close();
  expect(inspectRun(runId, { cwd }).status).toBe('cancelled');
});

test('a question comes first, stays open after a wrong answer, and a right one resumes the run', async () => {
  const { get, act, startWorkflow } = await servedProject();
  const asking = await startWorkflow(`return ask('How many?', { schema: { type: 'integer' } });`);
  await asking.ended;
  await (
    await startWorkflow(`throw new Error('old');`)
  ).ended;
  await (
    await startWorkflow(`throw new Error('new');`)
  ).ended;
  const { needs } = await get('overview');
  expect(needs).toMatchObject([
    { id: asking.runId, state: 'asking', questions: [{ question: 'How many?' }] },
    { state: 'failed', reason: expect.stringContaining('new') },
  ]);

  const answer = (text) =>
    act({ type: 'answer', id: asking.runId, questionId: needs[0].questions[0].id, answer: text });
  expect(await answer('some')).toMatchObject({
    status: 422,
    body: { hint: expect.stringContaining('still open') },
  });
  expect((await answer('3')).status).toBe(200);
  await eventually(async () => (await get(`runs/${asking.runId}/result`)).text === '3');
});

test('a broken config is named, and hides no run', async () => {
  const { cwd, get, startWorkflow } = await servedProject();
  const { runId, ended } = await startWorkflow('return 1;');
  await ended;
  writeFiles(cwd, { '.tasuki/config.yaml': 'land: [' });
  expect(await get('overview')).toMatchObject({
    runs: [{ runId, state: 'completed' }],
    problems: [{ location: { file: expect.stringContaining('config.yaml') } }],
  });
});
