import { findReader } from '@tasuki/operations';
import { exitCodes, type RunStatus } from '@tasuki/run-contracts';
import { specDojoProject, tempFolder } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { outputStyleOf } from './output-style.ts';

const owner = { actor: 'nightly', pid: 4242, token: 't', acquired_at_utc: '2026-01-05T00:00:00Z' };

describe.for([
  { kind: 'native', make: () => tempFolder() },
  { kind: 'SpecDojo', make: () => specDojoProject() },
])('the output style of a $kind project', ({ make }) => {
  async function open(json?: boolean) {
    const [printed, told]: [string[], string[]] = [[], []];
    const streams = {
      print: (text: string) => void printed.push(text),
      tell: (text: string) => void told.push(text),
    };
    return { style: outputStyleOf(await findReader(make()), json), streams, printed, told };
  }

  test('never hides a failure or a cancellation', async () => {
    const { style } = await open();
    for (const status of ['completed', 'failed', 'cancelled'] satisfies RunStatus[]) {
      expect(style.statusOfSchedule({ status })).toBe(status);
      expect(style.exitCodeOfRegister({ status, items: [] })).toBe(exitCodes[status]);
      expect(style.exitCodeOfLoneRun({ status })).toBe(exitCodes[status]);
    }
    expect(style.exitCodeOfSkip({})).toBe(exitCodes.completed);
  });

  test('throws a bug on', async () => {
    const { style, streams } = await open();
    expect(() => style.refuse(streams, new RangeError('a bug'))).toThrow(RangeError);
  });

  test('names whoever holds a lock or a slot, and shows each warning', async () => {
    const { style, streams, printed, told } = await open();
    expect(style.describeBusy({ path: '/lock', owner })).toContain('nightly');
    expect(style.describePools([{ kind: 'run', limit: 1, holders: [{ owner }] }], false)).toMatch(
      /1\/1\n +nightly/,
    );
    style.showValidation(streams, { tasks: 1, nodes: 1, files: 1, events: 0 }, ['stale']);
    expect([...printed, ...told].join('\n')).toContain('stale');
  });

  test('leaves stdout to the one value of --json', async () => {
    const { style, streams, printed, told } = await open(true);
    style.showBusy(streams, { owner }, 'run', 'skip');
    expect([printed.length, told.length]).toEqual([0, 1]);
  });
});
