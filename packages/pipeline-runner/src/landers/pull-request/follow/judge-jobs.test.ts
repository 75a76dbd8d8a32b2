import type { Job } from '@tasuki/forge';
import { expect, test } from 'vitest';
import { blameFor } from './judge-jobs.ts';

const RED: Job = { name: 'test (pull_request)', state: 'failed', summary: '' };

test.for([
  ['passed', 'passed', 'failed'],
  [undefined, undefined, 'failed'],
  ['passed', 'pending', 'failed'],
  ['pending', 'pending', 'undecided'],
  ['failed', 'pending', 'undecided'],
  ['failed', 'passed', 'mended'],
  ['passed', 'failed', undefined],
] as const)('a red job that is %s at the fork and %s on the base counts as %s', ([atFork, onBase, kind]) => {
  const jobs = (state: Job['state'] | undefined): Job[] =>
    state ? [{ ...RED, name: 'test (push)', state }] : [];
  const blame = blameFor([RED, { ...RED, name: 'lint', state: 'pending' }], {
    atFork: jobs(atFork),
    onBase: jobs(onBase),
  });
  expect(blame).toEqual({ failed: [], undecided: [], mended: [], ...(kind && { [kind]: [RED] }) });
});
