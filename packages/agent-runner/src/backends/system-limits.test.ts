import type { CommandRunner } from '@tasuki/run-contracts';
import { localCommands } from '@tasuki/run-system';
import { cleanEnvironment, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { createAgentRunner } from '../index.ts';

function run(backend: string, command: string, commands?: CommandRunner) {
  const candidates = [{ name: 'bot', backend, command }];
  return createAgentRunner({ env: cleanEnvironment(), commands })({
    prompt: 'a',
    cwd: tempFolder(),
    candidates,
  });
}

test.for([
  ['command', 'EMFILE', 'ulimit -n'],
  ['claude', 'ENFILE', 'ulimit -n'],
  ['codex', 'EAGAIN', 'ulimit -u'],
  ['command', 'ENOENT', 'Install the program'],
])('a %s agent that cannot start for %s is told: %s', async ([backend, code, hint]) => {
  const commands: CommandRunner = {
    start: (command) => {
      const running = localCommands.start({ ...command, argv: ['true'] });
      return {
        ...running,
        ended: running.ended.then(() => ({ kind: 'not_started', message: `spawn bot ${code}` })),
      };
    },
  };
  expect(await run(backend, 'bot', commands)).toMatchObject({
    status: 'unusable',
    hint: expect.stringContaining(hint),
  });
});

test.runIf(process.platform === 'linux')(
  'a program that has no file left to load itself with is not called missing',
  async () => {
    expect(await run('command', 'ulimit -n 3; exec cat')).toMatchObject({
      hint: expect.stringContaining('Too many files are open'),
    });
  },
);
