import { rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { PASS } from '@tasuki/run-contracts';
import { git, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { blocked, commitFiles, filesChanged, PHANTOMS, sample } from '../../test/sample.ts';
import { commitWork } from '../index.ts';

const message = 'Work';

test('files that only seem changed are no part of the work, unless they are edited too', async () => {
  const { path, edited } = await sample(PHANTOMS.files, PHANTOMS.addRules);
  const task = await edited({ 'edited.bat': 'new\r\n' });
  for (const file of Object.keys(PHANTOMS.files)) utimesSync(join(path, file), 1, 1);
  expect(await commitWork(task, { message, protect: ['run.bat'] })).toEqual(PASS);
  expect(task.progress.work?.files).toEqual(['edited.bat']);
});

test('links that lead outwards are kept out, and those within the repository land', async () => {
  const { root, path, notices, edited } = await sample();
  const task = await edited();
  const outward = {
    absolute: join(path, 'a.txt'),
    'by-way-of': 'src/top/..',
    config: '.git/config',
    node_modules: join(root, 'node_modules'),
    'src/up': '../../other',
  };
  for (const [link, target] of Object.entries({ ...outward, 'src/near': '../a.txt', 'src/top': '..' }))
    symlinkSync(target, join(path, link));
  expect(await commitWork(task, { message })).toEqual(PASS);
  expect(task.progress.work?.files).toEqual(['src/near', 'src/top']);
  expect(filesChanged(root, 'main', task.keptRef)).toEqual(Object.keys(outward));
  expect(notices).toEqual([expect.stringContaining(Object.keys(outward).join(', '))]);
});

test.each(['a.txt', 'src'])('such a link in place of the tracked %s goes back to the agent', async (name) => {
  const { root, path, edited } = await sample();
  const task = await edited();
  rmSync(join(path, name), { recursive: true });
  symlinkSync(join(root, name), join(path, name));
  expect(await commitWork(task, { message })).toMatchObject({
    feedback: { text: expect.stringContaining(`replace tracked files: ${name}`) },
  });
});

test.each([
  [[], blocked('agent', 'a cherry-pick was left unfinished')],
  [['--no-commit'], { feedback: { text: 'conflict markers are left in a.txt' } }],
])('the conflict of a cherry-pick %j is not committed', async (flags, verdict) => {
  const { root, path, edited } = await sample();
  const task = await edited();
  const theirs = commitFiles(root, { 'a.txt': 'theirs\n' });
  commitFiles(path, { 'a.txt': 'ours\n' });
  expect(() => git(path, 'cherry-pick', ...flags, theirs)).toThrow(/could not apply/);
  writeFiles(path, { 'more.txt': '' });
  expect(await commitWork(task, { message })).toMatchObject(verdict);
});
