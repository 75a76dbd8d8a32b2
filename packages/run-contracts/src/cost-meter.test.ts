import { expect, test } from 'vitest';
import { CostMeter } from './cost-meter.ts';

test('one unknown cost makes the sum unknown, and the cap still counts the rest', () => {
  const meter = new CostMeter();
  for (const costUsd of [0.75, null, 0.5]) meter.add({ inputTokens: 100, outputTokens: 10, costUsd });

  expect(meter.usage).toEqual({ inputTokens: 300, outputTokens: 30, costUsd: null });
  expect(meter.overCap(1)).toBe('the run has cost $1.25, and its cap is $1');
  expect(meter.overCap(2)).toBeUndefined();
});
