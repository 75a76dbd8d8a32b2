import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { testProject, type Act } from '../../test/project.ts';
import { approveWork } from '../index.ts';

const containing = (text: string) => expect.stringContaining(text);

test.each([
  ['echo stray > a.txt', 'a.txt'],
  ['echo stray > new.txt', 'new.txt'],
  ['rm a.txt', 'a.txt'],
  ['echo more >> draft.txt', 'draft.txt'],
  ['rm draft.txt', 'draft.txt'],
])(
  'an agent whose only work is `%s` in the checkout is not done, and the file is named',
  async (script, file) => {
    const p = testProject();
    p.sh('echo mine > draft.txt; echo mine > other.txt');
    let left = '';
    const act = () => ((left = p.sh(`${script}; git status --short`)), 'true');
    expect(await p.run([act])).toMatchObject({
      status: 'blocked',
      reason: expect.stringMatching(`: ${file}$`),
    });
    expect(p.sh('git status --short')).toBe(left);
  },
);

test('a task that may change nothing waits for the user’s word, which costs no agent', async () => {
  const p = testProject();
  const outcome = await p.run([`echo stray > ${p.repo}/a.txt`], { changes: 'optional' });
  expect(outcome).toMatchObject({
    status: 'blocked',
    asks: 'approval',
    reason: containing('checkout: a.txt'),
  });
  await approveWork(p.runsDir, 'one');
  expect(await p.run([], { changes: 'optional' })).toMatchObject({ status: 'done' });
});

test.each<[string, (file: string) => Act]>([
  ['its answer', (file) => `echo > b.txt; echo stray > ${file}; echo "I wrote ${file}."`],
  [
    'its tools',
    (file) => (call) => (
      call.onAccess?.({ kind: 'write', path: file }),
      `echo > b.txt; echo stray > ${file}`
    ),
  ],
])('work is held when %s show that the agent wrote in the checkout too', async (_, act) => {
  const p = testProject();
  expect(await p.run([act(join(p.repo, 'a.txt'))])).toMatchObject({
    status: 'blocked',
    asks: 'approval',
    reason: 'the executor wrote into your checkout, where nothing checks it: a.txt',
  });
  expect([p.read('a.txt'), p.landed()]).toEqual(['stray\n', ['a.txt']]);
});

test('the user’s own edits are named, and hold nothing up', async () => {
  const p = testProject({}, { 'a.txt': 'a\n', '.gitignore': '.env\n*.log\n' });
  const edit = () => (writeFiles(p.repo, { 'a.txt': 'mine\n', '.env': '', 'dev.log': '' }), 'echo > b.txt');
  const outcome = await p.run([edit]);
  expect(outcome).toMatchObject({ status: 'done', changedFiles: ['b.txt'] });
  expect(p.notices()).toMatch(/no part of its work: a.txt, .env$/);
  expect(readFileSync(outcome.resultPath!, 'utf8')).toContain('no part of this work: `a.txt`');
});

test('they are not even named if all that the agent’s tools did is known', async () => {
  const p = testProject();
  const read: Act = (call) => {
    call.onAccess?.({ kind: 'read', path: join(call.cwd, 'a.txt') });
    writeFiles(p.repo, { 'a.txt': 'mine\n' });
    return 'true';
  };
  expect([(await p.run([read], { changes: 'optional' })).status, p.notices()]).toEqual(['done', '']);
});

test('another task’s landing, and the user’s commit of an older edit, are no change', async () => {
  const p = testProject();
  p.sh('echo mine > a.txt');
  const meanwhile = async () => {
    p.git('commit', '--all', '--message=Mine');
    await p.run(['echo > b.txt'], { id: 'two' });
    return 'true';
  };
  expect([(await p.run([meanwhile], { changes: 'optional' })).status, p.notices()]).toEqual(['done', '']);
});
