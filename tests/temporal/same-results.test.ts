import { foldersInUse, git, isAlive } from '@tasuki/test-kit';
import { expect } from 'vitest';
import {
  cluster,
  patiently,
  reportOf,
  runIdIn,
  script,
  sharedServer,
  started,
  test,
  type Cluster,
} from './cluster.ts';

// Each scene is played on two workers, with one mishap, and must end as it does on one machine.

const server = sharedServer();

/** Call 150 waits for the test, so that the mishap finds it at work. */
const WORKFLOW = script(`
const items = Array.from({ length: 100 }, (_, n) => n)
return pipeline(
  items,
  (n) => agent('first ' + n + (n === 50 ? '\\n$ hold; cat README.md' : '')),
  (answer, n) => agent('second ' + n + ' after ' + answer.trim()),
)`);

/** Three layers of four. Each task of a later layer reads the files of two that it needs. */
const TASKS = Array.from({ length: 12 }, (_, n) => {
  const needs = n < 4 ? [] : [`t${n - 4}`, `t${n - 4 - (n % 4) + ((n + 1) % 4)}`];
  const inputs = ['README.md', ...needs.map((id) => `${id}.txt`)].join(' ');
  const hold = n === 5 ? 'echo half >t5.txt; hold; ' : '';
  return { id: `t${n}`, needs, prompt: `Do it\n$ ${hold}{ cat ${inputs}; echo t${n}; } >t${n}.txt` };
});

const SCENES = {
  'a workflow of 200 calls': {
    held: 'first 50',
    starts: 200,
    open: () => cluster(server(), { files: { 'sample.js': WORKFLOW } }),
    command: ['workflow', 'run', 'sample.js', '--json'],
    resume: (output: string) => ['workflow', 'resume', runIdIn(output), '--json'],
    resultOf: (_: Cluster, report: { status: string; result: unknown }) => [report.status, report.result],
  },
  'a graph of 12 tasks': {
    held: 't5',
    starts: 12,
    open: () => cluster(server(), { tasks: TASKS, config: { checks: { readme: 'test -s README.md' } } }),
    command: ['exec', 'run', '--auto', '--loop', '--parallel', '4', '--json'],
    resume: () => ['exec', 'run', '--auto', '--loop', '--parallel', '4', '--json'],
    resultOf: (fleet: Cluster, report: { status: string }) => ({
      status: report.status,
      landed: fleet.landed(),
      files: git(fleet.cwd, 'ls-tree', 'main').replace(/^.*\.tasuki\n/, ''),
      dirt: git(fleet.cwd, 'status', '--short'),
    }),
  },
};

for (const [title, scene] of Object.entries(SCENES)) {
  let localResult: unknown;
  const expectLocalResult = async (
    fleet: Cluster,
    ended: { code: number | null; stdout: string; stderr: string },
  ) => {
    if (localResult === undefined) {
      const local = scene.open();
      local.release();
      localResult = scene.resultOf(local, reportOf(await local.run(...scene.command)));
      expect(local.starts()).toHaveLength(scene.starts);
    }
    expect(ended.code, ended.stderr).toBe(0);
    expect(scene.resultOf(fleet, reportOf(ended))).toEqual(localResult);
    expect(fleet.leftOnRemote()).toBe('');
    expect(git(fleet.remote, 'rev-list', '--count', 'main')).toBe('1');
  };
  const begin = async () => {
    const fleet = scene.open();
    const [a, b] = await Promise.all([fleet.worker('a'), fleet.worker('b')]);
    const coordinator = fleet.start(...scene.command, ...fleet.on);
    const held = await started(fleet, scene.held);
    return { fleet, coordinator, held, holder: held.worker === 'a' ? a : b };
  };

  test(`${title} gives the local result, and both workers share it`, async () => {
    const { fleet, coordinator } = await begin();
    fleet.release();

    await expectLocalResult(fleet, await coordinator.ended);
    expect(fleet.starts()).toHaveLength(scene.starts);
    expect(new Set(fleet.starts().map(({ worker }) => worker))).toEqual(new Set(['a', 'b']));
  });

  test(`${title} outlives a killed worker, whose successor ends the agent that it left`, async () => {
    const { fleet, coordinator, held, holder } = await begin();

    await holder.kill('SIGKILL');
    expect((await started(fleet, scene.held, 2)).worker).not.toBe(held.worker);
    expect(isAlive(held.pid)).toBe(true);
    await fleet.worker('c', { cwd: holder.cwd });
    expect(isAlive(held.pid)).toBe(false);
    fleet.release();

    await expectLocalResult(fleet, await coordinator.ended);
    await patiently(() => foldersInUse(holder.cwd).length === 0);
  });

  test(`${title} outlives a frozen worker, which publishes nothing once it has thawed`, async () => {
    const { fleet, coordinator, held, holder } = await begin();

    process.kill(holder.pid, 'SIGSTOP');
    await started(fleet, scene.held, 2);
    fleet.release();
    await patiently(() => !isAlive(held.pid));
    process.kill(holder.pid, 'SIGCONT');

    const ended = await coordinator.ended;
    expect((await holder.kill('SIGTERM')).code).toBe(0);
    await expectLocalResult(fleet, ended);
    expect(fleet.timesStarted(scene.held)).toBe(2);
  });

  test(`${title} outlives a killed coordinator, and no agent starts twice`, async () => {
    const { fleet, coordinator } = await begin();

    const { stderr } = await coordinator.kill('SIGKILL');
    // No flag says so, and yet the resume goes to the workers.
    const resumed = fleet.start(...scene.resume(stderr));
    await patiently(() => resumed.output.stderr !== '');
    fleet.release();

    await expectLocalResult(fleet, await resumed.ended);
    expect(fleet.starts()).toHaveLength(scene.starts);
    expect(fleet.starts().filter(({ worker }) => worker === 'coordinator')).toEqual([]);
  });
}
