import type { RunEvent } from '@tasuki/run-contracts';
import { RunFold } from '@tasuki/run-store';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { liveFrame } from './live-frame.ts';

const LABEL = `\u001b[2J検証\n${'とても長い'.repeat(20)}`;
const events: RunEvent[] = [
  { type: 'call_ended', callId: 1, label: 'a', phase: 'Find', state: 'cached' },
  { type: 'call_ended', callId: 2, label: 'b', phase: 'Find', state: 'failed' },
  ...Array.from({ length: 30 }, (_, n): RunEvent => ({
    type: 'call_started',
    callId: n + 3,
    label: n === 2 ? LABEL : `check ${n}`,
    phase: 'Verify',
  })),
  { type: 'agent_launched', callId: 3, agent: 'api', model: 'sonnet' },
  { type: 'agent_spent', callId: 3, usage: { inputTokens: 12_000, outputTokens: 300, costUsd: 0.25 } },
  {
    type: 'agent_waiting',
    callId: 4,
    provider: 'claude',
    message: 'limit \u001b]0;title\u0007',
    until: 815_000,
  },
];

function frame(columns: number, rows: number, colours = false) {
  const fold = new RunFold();
  for (const event of events) fold.add({ version: 1, at: new Date(0).toISOString(), ...event });
  return liveFrame({ name: 'audit', view: fold.view, now: 65_000 }, { columns, rows, colours, frame: 0 });
}

test('a frame has the totals, the phases, a bar, the countdown and who is at work', () => {
  expect(frame(79, 7)).toEqual([
    '⠋ audit  1:05 · 12.3k tokens · $0.25',
    '  Find 2/2 › Verify 0/30',
    '  █░░░░░░░░░░░░░░░░░░░░░░░  2/32 calls · 1 cached · 1 failed',
    expect.stringMatching(/^ {2}Waiting for claude: 12:30 left, until \d\d:\d\d {2}limit$/),
    '   1:05  check 0  api (sonnet) · 12.3k',
    '   1:05  check 1  waiting',
    '         28 more at work',
  ]);
});

test.each([
  [79, 23],
  [79, 3],
  [30, 9],
  [5, 1],
  [1, 12],
])('it fits %i columns and %i rows, with no control codes', (columns, rows) => {
  const lines = frame(columns, rows);
  expect(lines.length).toBeLessThanOrEqual(rows);
  expect(lines.join('')).not.toMatch(/\p{Cc}/u);
  for (const line of [...lines, ...frame(columns, rows, true)])
    expect(stringWidth(line)).toBeLessThanOrEqual(columns);
});

test('a short window keeps the countdown', () => {
  expect(frame(79, 3).at(-1)).toContain('Waiting for claude');
});
