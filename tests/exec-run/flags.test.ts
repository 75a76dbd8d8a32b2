import * as api from '@tasuki/exec-run';
import { expect, test } from 'vitest';

test('parseExecRunBusyPolicy fails by default', () => {
  expect([undefined, 'skip', 'wait'].map(api.parseExecRunBusyPolicy)).toEqual(['fail', 'skip', 'wait']);
  expect(() => api.parseExecRunBusyPolicy('queue')).toThrow(
    '--if-busy must be "skip", "wait", or "fail": queue',
  );
});

test('resolveRegisterWorktree lets a flag win over the defaults', () => {
  const inWorktrees = { run: { register_execution: 'worktree' } };
  expect(api.resolveRegisterWorktree({}, {})).toBe(false);
  expect(api.resolveRegisterWorktree({ worktree: true }, {})).toBe(true);
  expect(api.resolveRegisterWorktree({ worktree: false }, inWorktrees)).toBe(true);
  expect(api.resolveRegisterWorktree({ inPlace: true }, inWorktrees)).toBe(false);
  expect(() => api.resolveRegisterWorktree({ worktree: true, inPlace: true }, {})).toThrow(
    'Specify either --worktree or --in-place, not both.',
  );
});

test('isRegisterPipelineRequested by either stage flag', () => {
  const flags = [{}, { executorBy: 'a' }, { reporterBy: 'b' }];
  expect(flags.map(api.isRegisterPipelineRequested)).toEqual([false, true, true]);
});

const parseSelection = (raw?: string) => api.parseRegisterExecutorSelection(raw, ['PJR-0001', 'PJR-00AB']);

test('parseRegisterExecutorSelection reads one executor, or one for each item', () => {
  expect([undefined, 'maker', 'pjr-00ab=b, PJR-0001=a'].map(parseSelection)).toEqual([
    { kind: 'none' },
    { kind: 'shared', executor: 'maker' },
    { kind: 'per-item', executors: new Map(Object.entries({ 'PJR-0001': 'a', 'PJR-00AB': 'b' })) },
  ]);
});

test.each([
  [' ', '--executor-by must not be empty.'],
  ['PJR-0001=a,b', 'Invalid --executor-by item assignment: b. Use PJR-ID=nickname separated by commas.'],
  ['one=a', 'Invalid register item ID: "one". Must match PJR-XXXX (e.g., PJR-0012)'],
  ['PJR-0001=', 'Invalid --executor-by item assignment for PJR-0001: nickname is empty.'],
  ['PJR-0001=a,pjr-0001=b', 'Duplicate --executor-by item assignment: PJR-0001.'],
  ['PJR-0009=a', 'item assignments include IDs outside the register execution target: PJR-0009.'],
  ['PJR-0001=a', 'item assignments must cover every selected register item; missing: PJR-00AB.'],
])('parseRegisterExecutorSelection refuses "%s"', (raw, message) => {
  expect(() => parseSelection(raw)).toThrow(message);
});
