import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { foldersInUse, git, isAlive, tempFolder } from '@tasuki/test-kit';
import { freePort, startTemporalServer } from '@tasuki/test-kit/temporal-server';
import { expect, onTestFinished } from 'vitest';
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

const server = sharedServer();
const files = {
  'held.js': script(`return [await agent('held\\n$ hold; echo $WHO'), await agent('next\\n$ echo $WHO')]`),
};
const startHeld = (fleet: Cluster) => fleet.start('workflow', 'run', 'held.js', '--json', ...fleet.on);
const answersOf = async (run: ReturnType<typeof startHeld>) =>
  reportOf(await run.ended).result.map((answer: string) => answer.trim());

test('with no server, no worker, no such namespace or no remote, a run is refused and leaves nothing', async () => {
  const fleet = cluster(server(), { files, tasks: [{ id: 'one', prompt: 'Do it' }] });
  const nowhere = `127.0.0.1:${await freePort()}`;
  const run = fleet.runWith;
  const workflow = ['workflow', 'run', 'held.js', ...fleet.on];

  const ends = await Promise.all([
    run(workflow, { TEMPORAL_ADDRESS: nowhere }),
    run(['worker'], { TEMPORAL_ADDRESS: nowhere }),
    run(['exec', 'run', '--auto', ...fleet.on]),
    run(workflow, { TEMPORAL_NAMESPACE: 'missing' }),
    run(['worker'], { TEMPORAL_NAMESPACE: 'missing' }),
    run([...workflow, '--remote', 'elsewhere']),
    run(workflow, { TEMPORAL_TLS: 'true' }),
  ]);

  expect(ends.map(({ code }) => code)).toEqual([1, 1, 1, 1, 1, 1, 1]);
  expect(ends.map(({ stderr }) => stderr)).toEqual([
    expect.stringContaining(`no Temporal server answers at ${nowhere}`),
    expect.stringContaining(`no Temporal server answers at ${nowhere}`),
    expect.stringContaining(`no worker serves the queue "${fleet.queue}"`),
    expect.stringContaining('TEMPORAL_NAMESPACE'),
    expect.stringContaining('TEMPORAL_NAMESPACE'),
    expect.stringContaining('git push with the remote "elsewhere" failed'),
    expect.stringContaining('no Temporal server answers'),
  ]);
  expect(reportOf(await fleet.run('runs', 'list', '--json')).runs).toEqual([]);
});

test('SIGTERM drains a worker; the run then says that none is left, and goes on with the next', async () => {
  const fleet = cluster(server(), { files });
  const worker = await fleet.worker('a');
  const run = startHeld(fleet);
  await started(fleet, 'held');

  const drained = worker.kill('SIGTERM');
  await patiently(() => worker.output.stderr.includes('Draining'));
  fleet.release();
  expect((await drained).code).toBe(0);
  expect(foldersInUse(worker.cwd)).toEqual([]);
  await patiently(() => run.output.stderr.includes(`no worker answers on the queue "${fleet.queue}"`));
  await fleet.worker('b');

  expect(await answersOf(run)).toEqual(['a', 'b']);
});

test('a second signal ends the worker’s agents, and another worker takes their calls', async () => {
  const fleet = cluster(server(), { files });
  const worker = await fleet.worker('a');
  const run = startHeld(fleet);
  const { pid } = await started(fleet, 'held');

  await patiently(() => {
    if (!worker.output.stderr.includes('dropped')) process.kill(worker.pid, 'SIGTERM');
    return new Promise((resolve) => setTimeout(() => resolve(!isAlive(pid)), 4_000));
  });
  expect((await worker.ended).code).toBe(130);
  await fleet.worker('b');
  fleet.release();

  expect(await answersOf(run)).toEqual(['b', 'b']);
});

test('a stale attempt that has finished its work pushes nothing', async () => {
  const fleet = cluster(server());
  const frozen = await fleet.worker('a');
  const run = fleet.start('task', 'Write it\n$ hold "go-$WHO"; echo "written by $WHO" >new.txt', ...fleet.on);
  await patiently(() => fleet.starts().length === 1);
  const [{ name, pid }] = fleet.starts();
  process.kill(frozen.pid, 'SIGSTOP');
  fleet.release('go-a');
  await patiently(() => !isAlive(pid));
  await fleet.worker('b');
  await started(fleet, name, 2);

  process.kill(frozen.pid, 'SIGCONT');
  await patiently(() => frozen.output.stderr.includes('dropped: it has been withdrawn, or given to another'));
  fleet.release('go-b');

  expect((await run.ended).code).toBe(0);
  expect(git(fleet.cwd, 'show', 'main:new.txt')).toBe('written by b');
  expect(git(fleet.remote, 'cat-file', '--batch-all-objects', '--batch')).not.toContain('written by a');
});

test('a run outlasts a restart of the server, and says that it waits', async () => {
  const home = tempFolder();
  let own = await startTemporalServer(home, { durable: true });
  onTestFinished(() => own.stop());
  const fleet = cluster(own, { files });
  // Longer than the outage, so that the worker keeps its call.
  fleet.env.TASUKI_WORKER_TIMEOUT = '300';
  await fleet.worker('a');
  const run = startHeld(fleet);
  await started(fleet, 'held');

  await own.stop();
  await patiently(() => run.output.stderr.includes('does not answer, so the calls wait'));
  own = await startTemporalServer(home, { port: own.port, durable: true });
  expect(existsSync(join(home, 'temporal.db'))).toBe(true);
  fleet.release();

  expect(await answersOf(run)).toEqual(['a', 'a']);
  expect(fleet.starts()).toHaveLength(2);
});

test('a resume that cannot rejoin a call says so', async () => {
  const fleet = cluster(server(), { files });
  await fleet.worker('a');
  const run = startHeld(fleet);
  await started(fleet, 'held');
  const runId = runIdIn((await run.kill('SIGKILL')).stderr);
  const atHome = fleet.start('workflow', 'resume', runId, '--on', 'local');
  await started(fleet, 'held', 2);
  expect((await atHome.kill('SIGINT')).stderr).toContain('workers still have 1 of the run’s calls');

  const forgetful = await startTemporalServer(tempFolder());
  onTestFinished(() => forgetful.stop());
  fleet.env.TEMPORAL_ADDRESS = forgetful.address;
  await fleet.worker('b', { env: { TEMPORAL_ADDRESS: forgetful.address } });
  fleet.release();
  const resumed = fleet.start('workflow', 'resume', runId, '--json', ...fleet.on);

  expect(await answersOf(resumed)).toEqual(['b', 'b']);
  expect(resumed.output.stderr).toContain(`does not know the launch ${runId}/1/1`);
});
