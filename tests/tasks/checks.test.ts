import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  cleanEnvironment,
  commitAll,
  eventually,
  git,
  modelMock,
  runCli,
  tempRepository,
  writeFiles,
} from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { HOLD, shell, task, taskProject } from './project.ts';

test('a run pauses when its target breaks, and the next one goes on without paying again', async () => {
  const tasks = [shell('a', `echo >a.txt; ${HOLD}`), task('b')];
  const { cwd, side, run, start, starts } = taskProject(tasks, { checks: { test: 'test ! -e broken' } });
  const args = ['exec', 'run', '--auto', '--loop'];
  const first = start(...args);
  await eventually(() => existsSync(join(side, 'held')));
  writeFiles(cwd, { broken: '' });
  commitAll(cwd, 'Break it');
  writeFiles(side, { go: '' });
  expect(await first.ended).toMatchObject({
    code: 75,
    stderr: expect.stringContaining('paused: main fails'),
  });
  expect(starts()).toEqual(['a']);

  git(cwd, 'revert', '--no-edit', 'HEAD');
  expect([(await run(...args)).code, starts()]).toEqual([0, ['a', 'b']]);
});

test('the api agent can read the whole log of a failed check', async () => {
  const mock = await modelMock({
    reply: ({ prompt }) => {
      const log = /\.tasuki-logs\/[\w.-]+/.exec(prompt)?.[0];
      if (!log) return { tools: [['Write', { file_path: 'a.txt', content: 'bad' }]] };
      return {
        tools: [
          ['Read', { file_path: log, offset: 2_001, limit: 1 }],
          ['Write', { file_path: 'a.txt', content: 'good' }],
        ],
      };
    },
  });
  const check =
    'yes busy | head -n 2000; echo line $((2000 + 1)); yes busy | head -n 2000; ! grep -qs bad a.txt';
  const cwd = tempRepository({ '.tasuki/config.yaml': JSON.stringify({ checks: { check } }) });
  const { code, stderr } = await runCli(['task', 'Write a.txt'], { cwd, env: cleanEnvironment(mock.env) });
  expect(code, stderr).toBe(0);
  expect(mock.prompts.join()).not.toContain('line 2001');
  expect(JSON.stringify(mock.requests.at(-1)!.body)).toContain('line 2001');
});
