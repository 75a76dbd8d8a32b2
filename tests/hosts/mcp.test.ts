import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { cliPath, eventually } from '@tasuki/test-kit';
import { expect, onTestFinished, test } from 'vitest';
import { hostProject, script } from './project.ts';

const holding = script('await agent("first"); return await agent("hold")');

async function connect({ cwd, env }, options?) {
  const client = new Client({ name: 'test', version: '1.0.0' }, options);
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [cliPath, 'mcp'],
      cwd,
      env,
      stderr: 'ignore',
    }),
  );
  onTestFinished(() => client.close());
  const call = async (name, input, how?) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, how);
    return { isError, ...JSON.parse(content[0].text) };
  };
  return { client, call };
}

test('the official client runs a workflow, with progress, and is handed errors', async () => {
  const project = await hostProject();
  const { client, call } = await connect(project);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    'Workflow',
    'WorkflowList',
    'WorkflowStatus',
    'WorkflowAnswer',
    'WorkflowCancel',
  ]);

  const progress = [];
  const input = {
    script: script('phase("Ask"); return [await agent(args.word), await agent("hold")]'),
    args: { word: 'a' },
  };
  const answer = call('Workflow', input, { onprogress: ({ message }) => progress.push(message) });
  await eventually(() => progress.includes('started: hold'));
  project.release();
  expect(await answer).toMatchObject({
    isError: false,
    status: 'completed',
    result: ['echo:a', 'echo:hold'],
  });
  expect(progress.slice(1, 4)).toEqual(['phase: Ask', 'started: a', 'done: a']);

  const { runId, isError } = await call('Workflow', { script: script('throw new Error("boom")') });
  expect(isError).toBe(true);
  expect(await call('WorkflowStatus', { runId })).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('boom'),
  });
  expect(await call('WorkflowStatus', { runId: 'nope' })).toMatchObject({ isError: true, code: 'not_found' });
  expect(await call('WorkflowCancel', { runId })).toMatchObject({
    isError: true,
    error: `run ${runId} is not running`,
  });
  expect(
    await client.callTool({ name: 'Workflow', arguments: { ...input, allow: ['shell'] } }),
  ).toMatchObject({ isError: true });
});

test('background runs are listed, inspected and cancelled one at a time, and notify their end', async () => {
  const project = await hostProject();
  const { client, call } = await connect(project);
  const notified = [];
  client.setNotificationHandler(
    'notifications/message',
    ({ params }) => void notified.push(params.data.status),
  );
  const start = async () => (await call('Workflow', { script: holding, background: true })).runId;
  const [first, second, third] = [await start(), await start(), await start()];
  await project.untilHeld(3);

  expect(await call('WorkflowCancel', { runId: first })).toMatchObject({ status: 'cancelled' });
  expect(await project.json(['runs', 'cancel', second])).toMatchObject({
    wasRunning: true,
    status: 'cancelled',
  });
  expect(await call('WorkflowStatus', { runId: third })).toMatchObject({
    status: 'running',
    calls: { answered: 1, open: 1 },
  });
  const ended = call('WorkflowStatus', { runId: third, waitSeconds: 50 });
  project.release();
  expect(await ended).toMatchObject({ status: 'completed', result: 'echo:hold' });
  const { runs, workflows } = await call('WorkflowList', {});
  expect(runs.map(({ runId }) => runId)).toEqual([third, second, first]);
  expect(workflows).toContainEqual(expect.objectContaining({ name: 'review-changes' }));
  expect(notified).toEqual(['cancelled', 'cancelled', 'completed']);
});

test('a cancelled request stops its run, as does the client’s leaving, and neither loses work', async () => {
  const project = await hostProject();
  const { client, call } = await connect(project, { versionNegotiation: { mode: 'auto' } });
  const stop = new AbortController();
  const request = call('Workflow', { script: holding }, { signal: stop.signal });
  await project.untilHeld();
  stop.abort();
  await expect(request).rejects.toThrow(/abort/i);
  const [{ runId }] = (await call('WorkflowList', {})).runs;
  expect(await call('WorkflowStatus', { runId, waitSeconds: 50 })).toMatchObject({ status: 'cancelled' });

  await call('Workflow', { resumeFromRunId: runId, background: true });
  await project.untilHeld(2);
  await client.close();
  expect(await project.json(['runs', 'list'])).toMatchObject({ runs: [{ runId, status: 'cancelled' }] });
  expect(project.mock.prompts).toEqual(['first', 'hold', 'hold']);
});

test('a parked run is answered and resumed, unless it may do more than the server', async () => {
  const project = await hostProject();
  const { call } = await connect(project);
  const asking = script(
    'await agent("a"); return await ask("Which?", { id: "which", schema: { type: "array" } })',
  );
  const { runId, ...parked } = await call('Workflow', { script: asking });
  const open = {
    status: 'paused',
    questions: [{ id: 'which', question: 'Which?' }],
    next: expect.stringContaining('WorkflowAnswer'),
  };
  expect([parked, await call('WorkflowStatus', { runId })]).toMatchObject([open, open]);
  expect(await call('WorkflowAnswer', { runId, answer: 'the first' })).toMatchObject({
    isError: true,
    error: expect.stringContaining('array'),
  });
  expect(await call('WorkflowAnswer', { runId, answer: '[1]' })).toMatchObject({
    answered: 'which',
    next: expect.stringContaining('resumeFromRunId'),
  });
  expect(await call('Workflow', { resumeFromRunId: runId })).toMatchObject({
    result: [1],
    calls: { live: 0, cached: 1 },
  });

  const wider = await project.json(
    ['workflow', 'run', '-', '--allow', 'shell'],
    script('await sh(await ask("What?"))'),
  );
  expect(await call('WorkflowAnswer', { runId: wider.runId, answer: 'true' })).toMatchObject({
    error: 'the run was allowed shell, and this host is not',
  });
});
