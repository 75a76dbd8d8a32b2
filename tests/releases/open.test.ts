import { cleanEnvironment, git, runCli } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { finishFixture } from './finish.ts';
import { fixtureNames, isOnWorkers, readFixture } from './fixtures.ts';
import { restoreSnapshot } from './snapshot.ts';

test.for(fixtureNames.filter((name) => !isOnWorkers(name)))(
  '%s is opened and finished, and nothing finished runs again',
  (name) => finishFixture(readFixture(name)),
);

test('a task that 0.1.0 left in review lands only if the checks that its script gave it pass', async () => {
  const fixture = readFixture('0.1.0/tasks-in-review.yaml');
  const [listed, scripted] = fixture.landed!;
  const cwd = restoreSnapshot(fixture);
  const env = cleanEnvironment({ MISHAP: '[ "$step" != "check own" ] || exit 1' });
  expect((await runCli(['exec', 'land', '--task', listed], { cwd, env })).code).toBe(0);
  const tip = git(cwd, 'rev-parse', 'main');

  const { code, stdout, stderr } = await runCli(['exec', 'land', '--task', scripted], { cwd, env });

  expect(code, stdout + stderr).toBe(1);
  expect(stdout + stderr).toContain('script-1');
  expect(git(cwd, 'rev-parse', 'main')).toBe(tip);
});
