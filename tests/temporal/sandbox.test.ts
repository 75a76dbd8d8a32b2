import { git, modelMock, steer, withSandbox, cleanEnvironment } from '@tasuki/test-kit';
import { expect } from 'vitest';
import { cluster, sharedServer, test } from './cluster.ts';

const server = sharedServer();

test('on a worker a task’s agent has a shell in the sandbox, and a refused check costs no repair', async (context) => {
  const mock = await modelMock();
  const use = (command: string) => steer('Do it', { tools: [['Bash', { command }]], text: 'Done.' });
  const fleet = cluster(server(), {
    config: { agents: { api: {} }, checks: { test: 'if [ -e b.txt ]; then touch ~/made; fi' } },
    tasks: [
      { id: 'a', prompt: use('test -w ~ || echo "confined$ANTHROPIC_API_KEY" >a.txt') },
      { id: 'b', prompt: use('touch b.txt') },
    ],
  });
  await fleet.worker('one', { env: withSandbox(cleanEnvironment(mock.env), context) });

  const { stderr } = await fleet.run('exec', 'run', '--auto', '--loop', ...fleet.on);

  expect(fleet.landed(), stderr).toEqual(['a']);
  expect(git(fleet.cwd, 'show', 'main:a.txt')).toBe('confined');
  expect(stderr).toMatch(/blocked b: .*refused a write to \S+made. To allow that/);
  expect(mock.requests).toHaveLength(4);
});
