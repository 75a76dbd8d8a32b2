import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, script } from './project.ts';

test('without a terminal a question parks the run and notifies, and `runs answer` finishes it', async () => {
  const { cwd, json, tasuki } = await project({
    'main.js': script(`return ask('Ship it?', { id: 'ship', schema: { type: 'boolean' } });`),
    '.tasuki/config.yaml': 'notify: cat >> .git/notified',
  });
  const { code, value, stderr } = await json('workflow', 'run', 'main.js');
  expect(code).toBe(75);
  expect(value).toMatchObject({
    pause: { cause: 'question' },
    resume: `tasuki runs answer ${value.runId} ANSWER`,
  });
  expect(stderr).toContain('Question: Ship it?\n  (yes or no)');

  expect(await tasuki('runs', 'answer', value.runId, 'soon')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('must be boolean'),
  });
  expect(await tasuki('runs', 'answer', value.runId, 'no')).toMatchObject({ code: 0, stdout: 'false\n' });
  const notified = readFileSync(join(cwd, '.git/notified'), 'utf8').trim().split('\n');
  expect(notified.map((line) => JSON.parse(line))).toMatchObject([
    { type: 'question_asked', runId: value.runId, id: 'ship', question: 'Ship it?' },
    { type: 'run_ended', status: 'paused' },
    { type: 'run_ended', status: 'completed' },
  ]);
});
