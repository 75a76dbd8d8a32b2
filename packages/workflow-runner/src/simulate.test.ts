import { cleanEnvironment, git, tempRepository } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { script } from '../test/workbench.ts';
import { simulateWorkflow } from './index.ts';

test('every verb goes to its stand-in, and the project is left as it was', async () => {
  const cwd = tempRepository();
  const body = `log(await agent('hello', { isolation: 'worktree', model: 'haiku' }));
    const { stdout } = await sh\`touch \${'a b'}\`;
    const sure = await ask('Sure?', { schema: { type: 'boolean' } });
    return [stdout, sure, (await task('good')).status, (await task('bad')).status];`;
  const simulation = await simulateWorkflow(
    { script: script(body) },
    {
      cwd,
      env: cleanEnvironment(),
      agent: (prompt, { model }) => `${prompt} from ${model}`,
      sh: (command) => ({ stdout: command }),
      ask: () => 'yes',
      task: (prompt) => (prompt === 'bad' ? { status: 'blocked' } : {}),
    },
  );

  expect(simulation).toMatchObject({
    status: 'completed_with_failures',
    result: ["touch 'a b'", true, 'done', 'blocked'],
    logs: ['hello from haiku'],
  });
  expect(git(cwd, 'status', '--porcelain', '--ignored')).toBe('');
});

test('an answer is held to its schema, and a stand-in’s own error or absence reaches the caller', async () => {
  const place = { cwd: tempRepository(), env: cleanEnvironment() };
  const source = {
    script: script(`return parallel([() => agent('n', { schema: { type: 'object', required: ['n'] } })])`),
  };
  const { failures } = await simulateWorkflow(source, { ...place, agent: () => ({}) });
  expect(failures).toMatchObject([{ kind: 'invalid_output' }]);

  const error = new Error('expected something else');
  await expect(simulateWorkflow(source, { ...place, agent: () => Promise.reject(error) })).rejects.toBe(
    error,
  );
  await expect(simulateWorkflow(source, place)).rejects.toThrow('agent(), which has no stand-in');
});
