import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { RunEvent } from '@tasuki/run-contracts';
import { tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { EventLog, EventReader, RunFold } from './index.ts';

const note = (message: string): RunEvent => ({ type: 'notice', message });
const usage = { inputTokens: 100, outputTokens: 10, costUsd: 0.5 };
const started = (attempt: number): RunEvent => ({ type: 'run_started', runId: 'wf_1', name: 'w', attempt });
const call = (callId: number) => ({ callId, label: `call ${callId}`, phase: 'Find' });

/** The nth event happens at n ms. */
function foldOf(...events: RunEvent[]) {
  const fold = new RunFold();
  events.forEach((event, n) => fold.add({ version: 1, at: new Date(n).toISOString(), ...event }));
  return fold;
}

test('a reader gives each event once, and a torn last line is cut off by the next writer', () => {
  const folder = tempFolder();
  const reader = new EventReader(folder);
  expect(reader.read()).toEqual([]);

  const first = new EventLog(folder, () => {});
  first.append(note('ひとつ'));
  first.close();
  appendFileSync(join(folder, 'events.jsonl'), '{"version":1,"at":"20');
  expect(reader.read()).toEqual([{ version: 1, at: expect.any(String), ...note('ひとつ') }]);

  const second = new EventLog(folder, () => {});
  second.append(note('two'));
  second.close();
  expect(reader.read()).toMatchObject([note('two')]);
});

test('a damaged line is named, and hides nothing after it', () => {
  const whole = JSON.stringify({ version: 1, at: new Date().toISOString(), ...note('after') });
  const folder = tempFolder({ 'events.jsonl': `garbage\n${whole}\n` });
  expect(new EventReader(folder).read()).toMatchObject([
    { message: expect.stringContaining('events.jsonl:1: the event is damaged') },
    note('after'),
  ]);
});

test('a file that cannot be written is said once, and the events still reach the listener', () => {
  const folder = tempFolder();
  mkdirSync(join(folder, 'events.jsonl'));
  const heard: RunEvent[] = [];
  const log = new EventLog(folder, (event) => heard.push(event));
  log.emit(note('one'));
  log.emit(note('two'));
  expect(heard).toEqual([note(expect.stringContaining('no more events')), note('one'), note('two')]);
});

test('a resume shows its own calls, and a cached one keeps what it cost', () => {
  const { view } = foldOf(
    started(1),
    { type: 'call_started', ...call(1) },
    { type: 'agent_launched', callId: 1, agent: 'api' },
    { type: 'agent_repairing', callId: 1, agent: 'api', problem: 'no title' },
    { type: 'agent_spent', callId: 1, usage },
    { type: 'call_ended', state: 'done', ...call(1) },
    { type: 'call_started', ...call(2) },
    { type: 'agent_spent', callId: 2, usage },
    started(2),
    { type: 'call_ended', state: 'cached', ...call(1) },
    { type: 'call_queued', ...call(3) },
  );
  expect(view).toMatchObject({ attempt: 2, startedAt: 8, phases: ['Find'], usage: { costUsd: 1 } });
  expect(view.calls).toMatchObject([
    { callId: 1, state: 'cached', agent: 'api', usage, retries: [{ kind: 'repair', message: 'no title' }] },
    { callId: 3, state: 'queued' },
  ]);
});

test('calls share a wait until the last of them goes on, and a kill stops what was going', () => {
  const wait = { type: 'agent_waiting', provider: 'api', message: 'limit', until: 99 } as const;
  const fold = foldOf(
    started(1),
    { type: 'call_started', ...call(1) },
    { type: 'call_started', ...call(2) },
    { ...wait, callId: 1 },
    { ...wait, callId: 2 },
    { type: 'agent_launched', callId: 1, agent: 'api' },
  );
  expect(fold.view.waits).toEqual([{ provider: 'api', message: 'limit', startedAt: 3, until: 99 }]);

  fold.interrupt();
  expect(fold.view.waits).toMatchObject([{ endedAt: 5 }]);
  expect(fold.view.calls.map(({ state }) => state)).toEqual(['stopped', 'stopped']);
});

test('a task shows each pass through a stage, over a kill, a repair and a block', () => {
  const taskId = 'faq';
  const stage = (name: 'executor' | 'parent_validation', repair?: number): RunEvent => ({
    type: 'stage_started',
    taskId,
    stage: name,
    repair,
  });
  const { view } = foldOf(
    { type: 'task_started', taskId, title: 'FAQ', resumed: false },
    stage('executor'),
    { type: 'task_started', taskId, title: 'FAQ', resumed: true },
    stage('executor'),
    stage('parent_validation'),
    { type: 'check_ended', taskId, check: 'test', passed: false, durationMs: 1, logPath: 'a.log' },
    stage('executor', 1),
    { type: 'agent_spent', taskId, usage },
    stage('parent_validation'),
    {
      type: 'task_ended',
      outcome: {
        taskId,
        runId: 'r',
        usage,
        status: 'blocked',
        stage: 'parent_validation',
        cause: 'checks',
        reason: 'no',
      },
    },
  );
  expect(view).toMatchObject({ attempt: 2, usage, tasks: [{ usage, outcome: { status: 'blocked' } }] });
  expect(view.tasks[0]?.stages).toMatchObject([
    { state: 'stopped', endedAt: 1 },
    { state: 'done' },
    { state: 'failed', checks: [{ check: 'test', passed: false }] },
    { state: 'done', repair: 1, usage },
    { state: 'failed' },
  ]);
});
