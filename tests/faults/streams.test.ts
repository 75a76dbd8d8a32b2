import { git } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { fanOut, project, script } from '../workflows/project.ts';

test('a stream that keeps breaking parks a workflow, which then pays only for that call', async () => {
  let cut = true;
  const { mock, json } = await project({ 'main.js': fanOut(2) }, ({ prompt }) => ({
    cut: cut && prompt === 'call 2',
  }));
  const parked = await json('workflow', 'run', 'main.js', '--no-wait', '--concurrency', '1');
  expect(parked).toMatchObject({ code: 75, stderr: expect.stringContaining('The stream broke off') });

  cut = false;
  const { value } = await json('workflow', 'resume', parked.value.runId);
  expect(value).toMatchObject({ result: ['echo:call 1', 'echo:call 2'], calls: { live: 1, cached: 1 } });
  expect(mock.prompts.filter((prompt) => prompt === 'call 1')).toHaveLength(1);
});

test('a program that dies in mid-answer fails its call, and its half is never an answer', async () => {
  const { tasuki, json } = await project({
    'main.js': script(`return [await agent('whole'), await agent('half')];`),
    '.tasuki/config.yaml': 'agents: { bot: { command: exec ./bot.sh } }',
    'bot.sh': `#!/bin/sh\nprintf 'The answer is'\nif grep -q half && [ ! -e died ]; then touch died; kill -9 $$; fi\nprintf ' 42'\n`,
  });
  const first = await json('workflow', 'run', 'main.js');
  expect(first).toMatchObject({ code: 3, value: { result: ['The answer is 42', null] } });
  expect(first.stderr).toContain('bot was ended by SIGKILL');

  const resumed = await tasuki('workflow', 'resume', first.value.runId);
  expect(resumed).toMatchObject({ code: 0, stderr: expect.stringContaining('cached=1') });
});

test('a stream that breaks under a task keeps the files that were written, and the task goes on', async () => {
  let cut = true;
  const { cwd, tasuki } = await project(
    { '.tasuki/tasks.yaml': 'tasks: [{ id: a, prompt: Write }]' },
    ({ turn }) => {
      if (!cut) return {};
      return turn === 0 ? { tools: [['Write', { file_path: 'a.txt', content: 'kept' }]] } : { cut };
    },
  );
  const parked = await tasuki('exec', 'run', '--auto', '--no-wait');
  expect(parked).toMatchObject({ code: 75, stdout: expect.stringContaining('The stream broke off') });

  cut = false;
  expect((await tasuki('exec', 'resume', '--task', 'a')).code).toBe(0);
  expect(git(cwd, 'show', 'main:a.txt')).toBe('kept');
});
