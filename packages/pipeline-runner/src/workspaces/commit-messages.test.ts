import { writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { testProject } from '../../test/project.ts';

const WORK = 'echo b > b.txt';
const word = (message: string): string => `echo '<commit_message>${message}</commit_message>'`;

test.each([
  ['in its first answer', 1, [`${WORK}; ${word('feat: add b')}`], 'feat: add b'],
  ['when it is told', 1, [WORK, word('feat: add b')], 'feat: add b'],
  ['never', 3, [WORK, 'true'], 'chore: do one'],
  ['never, and cannot be asked', 0, [WORK], 'chore: do one'],
])('work lands past a commit-msg hook if the agent gives a message %s', async (_, repairs, acts, subject) => {
  const p = testProject({ repairs });
  const hook =
    'head -n 1 "$1" | grep -Eq "^(feat|chore): " || { echo "subject must be type: text"; exit 1; }';
  writeFiles(p.repo, { '.git/hooks/commit-msg': `#!/bin/sh\n${hook}\n` });
  expect(await p.run(acts)).toMatchObject({ status: 'done' });
  expect(p.git('log', '-1', '--format=%s', 'main^2')).toBe(subject);
  expect(
    p.calls.map(({ prompt }) => [prompt.includes('commit_message'), prompt.includes('type: text')]),
  ).toEqual(acts.map((_act, n) => [true, n > 0]));
});

test('a hook that lacks its program costs no repair, and the work lands once it has it', async () => {
  const p = testProject({ repairs: 3 });
  writeFiles(p.repo, { '.git/hooks/pre-commit': '#!/bin/sh\nlinter\n' });
  expect(await p.run([WORK])).toMatchObject({ status: 'blocked', cause: 'hook' });
  writeFiles(p.env.PATH!, { linter: '#!/bin/sh\n' });
  expect([(await p.run([])).status, p.calls.length]).toEqual(['done', 1]);
});
