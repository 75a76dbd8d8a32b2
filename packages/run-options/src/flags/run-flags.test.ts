import { cleanEnvironment, tempRepository } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { openProject, parseExecRun, parseResumeFlags, parseRunFlags, runFlagsIn } from '../index.ts';

test('each parser refuses a flag that it would ignore, and names the likely one', async () => {
  const project = await openProject(tempRepository({ 'README.md': '' }), cleanEnvironment());
  const flags = { task: 'a', maxCostUsd: 1 };
  const refusal = 'has no option "maxCostUsd". Did you mean "maxCost"?';
  expect(() => parseRunFlags(flags, 0)).toThrow(`parseRunFlags ${refusal}`);
  expect(() => parseResumeFlags(flags, 0)).toThrow(`parseResumeFlags ${refusal}`);
  expect(() => parseExecRun(flags, project, 0)).toThrow(`parseExecRun ${refusal}`);
});

test('a command leaves out its own flags', () => {
  const flags = { auto: true, maxCost: 2, json: true };
  expect(parseRunFlags(runFlagsIn(flags), 0).limits.maxCostUsd).toBe(2);
});
