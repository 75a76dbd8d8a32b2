import { expect } from 'vitest';
import type { Hosting } from './hosting/hosting.ts';
import { Team } from './team.ts';

const TASKS = [
  { id: 'a', prompt: 'Add a. DO: echo one >a.txt' },
  { id: 'b', prompt: 'Add b. DO: cat a.txt >b.txt', needs: ['a'] },
  { id: 'c', prompt: 'Add c. DO: cat b.txt >c.txt', needs: ['b'] },
];

/**
 * Three dependent tasks become pull requests for a protected branch. One goes red and is mended, one gets a comment
 * and is revised, and a person squashes each. `run` takes the team's clone through one whole `exec run`.
 */
export async function landThreeTasks(hosting: Hosting, run: (team: Team) => Promise<unknown>): Promise<Team> {
  const team = await Team.open(hosting, { tasks: TASKS });
  const { desk } = team;
  const shapes = async (): Promise<string[]> =>
    (await hosting.pulls()).map(({ branch, base, state }) => `${branch} ${state} ${base}`);
  await hosting.protect();

  await run(team);
  expect(await shapes()).toEqual(['tasuki/a open main', 'tasuki/b open tasuki/a', 'tasuki/c open tasuki/b']);

  const firsts = [await desk.tip('tasuki/a'), await desk.tip('tasuki/b'), await desk.tip('tasuki/c')];
  await hosting.report(firsts[1] ?? '', 'failure', { log: 'Error: DO: echo mended >>b.txt' });
  await hosting.review('dev', 1, {
    event: 'request-changes',
    body: 'Almost.',
    comments: [{ path: 'a.txt', line: 1, body: 'DO: echo revised >a.txt' }],
  });
  await run(team);

  for (const [index, { id }] of TASKS.entries()) {
    await hosting.report(await desk.tip(`tasuki/${id}`), 'success');
    await hosting.review('dev', index + 1, { event: 'approve' });
    await desk.git('merge-base', '--is-ancestor', firsts[index] ?? '', await desk.tip(`tasuki/${id}`));
    await team.expectOnlyCheckedTrees(`tasuki/${id}`);
    await hosting.merge(index + 1, 'squash', { deleteBranch: id === 'b' });
    await run(team);
  }

  expect(await shapes()).toEqual(['tasuki/a merged main', 'tasuki/b merged main', 'tasuki/c merged main']);
  const texts = [
    await desk.read('main', 'a.txt'),
    await desk.read('main', 'b.txt'),
    await desk.read('main', 'c.txt'),
  ];
  expect(texts).toEqual(['revised', 'one\nmended', 'one']);
  expect(TASKS.map(({ id }) => team.prompts(id).length)).toEqual([2, 2, 1]);
  // On GitHub the comment on a line gets a reply in its own thread.
  expect(
    (await Promise.all([1, 2, 3].map((number) => hosting.textsBy('bot', number)))).map(
      ({ length }) => length,
    ),
  ).toEqual([hosting.kind === 'github' ? 2 : 1, 0, 0]);
  expect(await team.statuses()).toEqual(['landed', 'landed', 'landed']);
  await team.cloneAnew();
  expect(await team.statuses()).toEqual(['landed', 'landed', 'landed']);
  return team;
}
