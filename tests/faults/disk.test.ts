import { beforeEach, expect, test } from 'vitest';
import { strikeAndResume, taskScene, workflowScene } from './disk-scenes.ts';
import { fullDisk, readOnlyRuns, skipWithoutNamespace } from './disk.ts';

// These are the points that once lost work. tests/crash/disk.test.ts tries every point.

const [FIRST, AGENT_END, LANDING] = ['.', '^after .*agent.sh', '^before .* git publisher'];

beforeEach(skipWithoutNamespace);

test.for([
  ['a workflow, as an agent answers', workflowScene, AGENT_END, 1],
  ['a task, as its agent answers, with room for part of the checkpoint', taskScene, AGENT_END, 0],
  ['a task, as its work is committed', taskScene, '^before git .*commit --quiet', 2],
  ['a task, with room for part of a file in the user’s checkout', taskScene, LANDING, 3],
] as const)(
  'the disk fills under %s: it says so, and pays for nothing twice',
  async ([, scene, at, pagesLeft]) => {
    const run = await strikeAndResume(scene, fullDisk(pagesLeft), at);
    expect(run).toMatchObject({ code: 1, finished: scene.finished });
  },
);

test.for([
  ['a workflow, from its start', workflowScene, FIRST],
  ['a task, from its start', taskScene, FIRST],
  ['a task, as it lands', taskScene, LANDING],
] as const)(
  'the run folder is read-only under %s: it says so, and pays for nothing twice',
  async ([, scene, at]) => {
    const run = await strikeAndResume(scene, readOnlyRuns, at);
    expect(run).toMatchObject({
      code: 1,
      story: expect.stringMatching(/read-only file system/i),
      finished: scene.finished,
    });
  },
);
