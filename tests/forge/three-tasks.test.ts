import { describe, expect, inject, test } from 'vitest';
import { giteaHosting, hasGitea } from './hosting/gitea.ts';
import { gitHubMock } from './hosting/github-mock.ts';
import type { Team } from './team.ts';
import { landThreeTasks } from './three-tasks.ts';

const stride = inject('crashStride');
const isWrite = (request: string): boolean =>
  /^(POST|PUT) .*(pulls|comments|replies|receive-pack)$|^PATCH .*pulls/.test(request);

/** Kills the run once the forge has done a request that `isFatal` picks, and before the run knows. Says whether it did. */
async function runUntil(team: Team, isFatal: (request: string) => boolean): Promise<boolean> {
  const run = team.start('run --auto --loop');
  team.proxy.after = async (request) => {
    if (isFatal(request)) await run.kill('SIGKILL');
  };
  const { code, stdout, stderr } = await run.ended;
  team.proxy.after = undefined;
  if (code !== null) expect(code, stdout + stderr).toBe(0);
  return code === null;
}

test('on the GitHub mock, three dependent tasks land, with a new clone for each run', async () => {
  const team = await landThreeTasks(await gitHubMock(), async (each) => {
    await each.cloneAnew();
    await each.exec();
  });
  expect(team.prompts('a')[1]).toContain('## dev, on `a.txt:1`');
});

describe.runIf(hasGitea)('on Gitea, three dependent tasks land', () => {
  // Neither the clone nor the run that made a write is there to remember it.
  test('though each write is followed by a SIGKILL and a new clone', async () => {
    let kills = 0;
    await landThreeTasks(await giteaHosting(), async (team) => {
      for (; await runUntil(team, isWrite); kills++) await team.cloneAnew();
    });
    // Three first pushes and pull requests, two revisions, one reply, and two catch-ups.
    expect(kills).toBeGreaterThanOrEqual(11);
  });

  // A run makes fewer than 150 requests, git's among them. Each of the scenario's five runs is killed at that one.
  const points = Array.from(
    { length: Math.ceil(150 / stride) },
    (_, index) => Math.ceil(stride / 8) + index * stride,
  );
  test.for(points)('though each run is killed after its request %i', async (point) => {
    await landThreeTasks(await giteaHosting(), async (team) => {
      let count = 0;
      if (await runUntil(team, () => ++count === point)) await team.exec();
      expect(count).toBeLessThan(150);
    });
  });
});
