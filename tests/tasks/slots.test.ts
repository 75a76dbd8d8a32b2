import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { eventually, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { HOLD, shell, task, taskProject } from './project.ts';

const CLI = fileURLToPath(new URL('../../apps/cli/bin/tasuki.js', import.meta.url));
const RUN = ['workflow', 'run', 'main.js', '--args'];

/** Its one agent has one slot. The workflow has that agent run each of its arguments as a command. */
function oneSlot(tasks: object[]) {
  const bot = { command: 'sh "$SIDE/agent.sh"', concurrency: 1 };
  const script = `export const meta = { name: 'w', description: 'Commands' }
return parallel(args.map((command) => () => agent('$ ' + command)))`;
  return taskProject(tasks, { agents: { bot } }, { 'main.js': script });
}

test('a call gives up its slot while it waits out a limit, and waits for it again afterwards', async () => {
  const project = oneSlot([shell('a', `${HOLD}; echo a >a.txt`)]);
  const events = join(project.side, 'events');
  const hasTold = (type: string) => existsSync(events) && readFileSync(events, 'utf8').includes(type);
  const limitedOnce = 'mkdir "$SIDE/met" && echo "usage limit, try again in 5s" >&2 && exit 75; echo one';
  const workflow = project.run(
    ...RUN,
    JSON.stringify([limitedOnce, 'echo two']),
    '--events',
    events,
    '--json',
  );
  await eventually(() => hasTold('agent_waiting'));

  const tasks = project.runAll();
  await eventually(() => hasTold('agent_queued'));
  expect(project.starts()).toEqual(['a']);
  writeFiles(project.side, { go: '' });
  expect([(await tasks).code, JSON.parse((await workflow).stdout).result]).toEqual([0, ['one', 'two']]);
});

test('a task names the process whose slot it waits for, and waits no longer than --until', async () => {
  const project = oneSlot([task('a')]);
  const workflow = project.run(...RUN, JSON.stringify([`${HOLD}; echo held`]));
  await eventually(() => existsSync(join(project.side, 'held')));

  const { code, stderr } = await project.runAll('--until', new Date(Date.now() + 5_000).toISOString());
  expect(stderr).toMatch(/a: for a slot of bot, held by a workflow \(pid \d+/);
  expect([code, project.starts()]).toEqual([75, []]);
  writeFiles(project.side, { go: '' });
  await workflow;
  expect([(await project.runAll()).code, project.landed()]).toEqual([0, ['a']]);
});

test('a workflow that an agent starts works in that agent’s slot', async () => {
  const project = oneSlot([task('a')]);
  const inner = `"${process.execPath}" "${CLI}" ${RUN.join(' ')} '["echo inner"]'`;
  const { stdout } = await project.run(...RUN, JSON.stringify([inner]), '--json');
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'completed',
    result: [expect.stringContaining('inner')],
  });
});
