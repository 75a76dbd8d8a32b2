import { expect, test } from 'vitest';
import { refuseUnknownOptions } from './known-options.ts';

const KNOWN = { maxCostUsd: true, maxAgents: true, signal: true, timing: 'internal' } as const;
const check = (options: object) => () => refuseUnknownOptions('run', options, KNOWN);

test.for([
  ['maxCost', 'run has no option "maxCost". Did you mean "maxCostUsd"?'],
  ['maxCostUSD', 'run has no option "maxCostUSD". Did you mean "maxCostUsd"?'],
  ['signalToStop', 'run has no option "signalToStop". Did you mean "signal"?'],
  ['timin', 'run has no option "timin"'],
  ['constructor', 'run has no option "constructor"'],
] as const)('%s is refused', ([name, message]) => {
  const hint = 'Its options are: maxCostUsd, maxAgents, signal.';
  expect(check({ [name]: 1 })).toThrow(expect.objectContaining({ code: 'invalid_input', message, hint }));
});

test('known options pass, and so does one that is undefined', () => {
  expect(check({ maxCostUsd: 1, timing: {}, other: undefined })).not.toThrow();
});
