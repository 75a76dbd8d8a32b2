import { git, tempFolder, tempRepository } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { findRemote } from './find-remote.ts';

test.for([
  ['the branch’s upstream', 'switch -c mine --track origin/next', 'next'],
  ['its namesake', 'switch -c next --no-track', 'next'],
  ['the default branch, from a branch that the remote lacks', 'switch -c mine', 'main'],
  ['the default branch, from a task’s', 'switch tasuki/a', 'main'],
  ['the default branch, from a detached HEAD', 'switch --detach', 'main'],
])('pull requests go to %s', async ([, command = '', target]) => {
  const [origin, cwd] = [tempRepository(), tempFolder()];
  for (const branch of ['next', 'tasuki/a']) git(origin, 'branch', branch);
  git(cwd, 'clone', origin, '.');
  git(cwd, ...command.split(' '));
  const env = { PATH: process.env.PATH };
  expect(await findRemote({ cwd, env })).toEqual({
    name: 'origin',
    target,
    targetRef: `refs/remotes/origin/${target}`,
  });
  await expect(findRemote({ cwd: origin, env })).rejects.toThrow('this repository has no remote');
});
