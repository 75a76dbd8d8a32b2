import { git } from '@tasuki/test-kit';
import { expect } from 'vitest';
import { cluster, sharedServer, test } from './cluster.ts';

const server = sharedServer();

const MAKER = 'cat >/dev/null; echo $$ >work.txt';
const CRITIC = `echo "critic \${WHO:-coordinator} $$" >>"$SIDE/starts"; touch by-critic
if grep -q 'PICK: N'; then echo 'PICK: 2'; else test -s work.txt && echo PASS; fi`;

test('attempts are reviewed and picked on the worker, and nothing that the reviewer writes comes back', async () => {
  const fleet = cluster(server(), {
    config: { agents: { bot: { command: MAKER }, critic: { command: CRITIC } }, review: 'critic' },
    tasks: [{ id: 'one', prompt: 'Do it', attempts: 2 }],
  });
  await fleet.worker('a');

  const { code, stdout, stderr } = await fleet.run('exec', 'run', '--auto', '--json', ...fleet.on);

  expect(code, stdout + stderr).toBe(0);
  expect(JSON.parse(stdout).outcomes).toMatchObject([{ attempts: { picked: 2 } }]);
  expect(fleet.starts().map(({ worker }) => worker)).toEqual(['a', 'a', 'a']);
  expect(git(fleet.cwd, 'diff', '--name-only', 'main~', 'main')).toBe('work.txt');
  expect(fleet.leftOnRemote()).toBe('');
});
