import { execFileSync } from 'node:child_process';
import { openProject } from '@tasuki/operations';
import { follow, pullRequestsOf } from '@tasuki/pipeline-runner/pull-requests';
import { expect, test } from 'vitest';
import { gitHubMock } from './hosting/github-mock.ts';
import { Team } from './team.ts';

const HOURLY_LIMIT = 5000;
/** An hour, at the default of 30 seconds. */
const POLLS = 120;

test('an hour’s watch of 100 pull requests, whose CI all ends meanwhile, takes under a fifth of GitHub’s limit', async () => {
  const hosting = await gitHubMock();
  const { repo, requests } = hosting;
  const team = await Team.open(hosting, {});
  const tasks = Array.from({ length: 100 }, (_, index) => ({ id: `t${index}`, hash: '1' }));
  const commits = tasks.map(
    ({ id }) =>
      `commit refs/heads/tasuki/${id}\ncommitter B <b@example.invalid> 1 +0000\ndata <<.\n${id}\n.\nfrom main\n`,
  );
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.folder, input: commits.join('\n') });
  const heads = repo.git('rev-parse', ...tasks.map(({ id }) => `tasuki/${id}`)).split('\n');
  for (const [index, { id }] of tasks.entries()) {
    repo.add('bot', { title: id, body: '', branch: `tasuki/${id}`, base: 'main', head: heads[index] });
    await hosting.report(heads[index] ?? '', 'pending');
    repo.skewMs += 1000;
  }

  const { checkout: cwd, env, runsDir, pipeline: settings } = await openProject(team.folder, team.env);
  const pulls = await pullRequestsOf({ checkout: { cwd, env }, runsDir, settings });
  for (let poll = 0; poll < POLLS; poll++, repo.skewMs += 30_000) {
    const head = heads[poll];
    if (head) await hosting.report(head, poll % 10 === 0 ? 'failure' : 'success');
    if (head && poll % 10 === 1) await hosting.comment('dev', poll + 1, 'Please');
    await follow(pulls, { tasks, needsOf: () => [] });
  }

  const notes = tasks.map(({ id }) => pulls.standingOf(id)?.note);
  expect(notes).toEqual(tasks.map((_, index) => ['CI fails: ci', 'has comments to answer'][index % 10]));
  const counted = requests.filter(({ status }) => status !== 304).length;
  process.stderr.write(`${requests.length} requests, of which ${counted} count\n`);
  expect(counted).toBeLessThan(HOURLY_LIMIT / 5);
});
