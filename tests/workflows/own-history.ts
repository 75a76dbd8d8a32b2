import { fileURLToPath } from 'node:url';
import { git, runCli, tempFolder, type Directive, type MockRequest } from '@tasuki/test-kit';
import { expect } from 'vitest';

const repository = fileURLToPath(new URL('../..', import.meta.url));
const FILE = 'packages/run-system/src/locks/lock.ts';
const CLAIM = {
  file: FILE,
  line: 1,
  severity: 'high',
  title: 'A planted claim',
  detail: 'Why.',
  fix: 'How.',
};

/** A model with one finding, which its sceptics confirm. */
export function reviewer({ raw }: MockRequest): Directive {
  const findings =
    raw.includes('You are the correctness auditor') && raw.includes(`+++ b/${FILE}`) ? [CLAIM] : [];
  const answer = raw.includes('You are a sceptic') ? { real: true, reason: 'Seen.' } : { findings };
  return { so: [answer], text: JSON.stringify(answer) };
}

/** Reviews the last commit's change to one file of this repository, in a clone, and resumes the run. */
export async function expectReviewOfOwnHistory(
  agent: string,
  env: Record<string, string>,
  requests: readonly MockRequest[],
): Promise<void> {
  const cwd = tempFolder();
  git(cwd, 'clone', '--quiet', repository, '.');
  const diff = git(cwd, 'log', '-1', '--no-merges', '--format=', '--patch', '--', FILE);
  const changedLines = diff.match(/^[+-].*/gm) ?? ['the diff is empty'];

  const run = await runCli(
    ['workflow', 'run', 'review-changes', '--agent', agent, '--args', diff, '--json'],
    { cwd, env },
  );
  const { runId, calls, result } = JSON.parse(run.stdout);
  expect({ code: run.code, calls }, run.stderr).toEqual({
    code: 0,
    calls: { live: 6, cached: 0, failed: 0 },
  });
  expect(result.findings).toMatchObject([CLAIM]);
  for (const line of changedLines) expect(requests[0].raw).toContain(line);

  const paid = requests.length;
  const resumed = await runCli(['workflow', 'resume', runId], { cwd, env });
  expect(resumed.stdout).toContain(`${FILE}:1: A planted claim [high, correctness]`);
  expect(requests).toHaveLength(paid);
}
