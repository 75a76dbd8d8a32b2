import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TaskFolder } from '@tasuki/run-store';
import { git, runCli, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { nativeItems } from '../characterization/register-project.ts';
import { crashPoint, killSwitch, leftovers, sweepCrashPoints, type Scene } from './harness.ts';

const WRITE = `echo half >notes.md\n${crashPoint('the job')}\necho good >notes.md`;
const COMMAND = { mode: 'command', command: 'echo command >>"$AGENT_LOG"; sh "$ORDERS/maker"' };

sweepCrashPoints('an agent’s job survives a kill at any point', () =>
  scene({
    mode: 'edit',
    description: 'Write notes.',
    paths: ['notes.md', 'docs'],
    agent: { executor: 'maker' },
  }),
);

sweepCrashPoints('a command’s job survives a kill at any point', () => scene(COMMAND));

test.for(['before', 'after'])(
  'a kill just %s the jobs’ state is written leaves nothing stale',
  async (side) => {
    const job = await scene(COMMAND);
    const kill = killSwitch(`${side} writing job-state`);
    expect(
      (await runCli(job.args, { cwd: job.repository, env: { ...job.env, ...kill.env } })).code,
    ).toBeNull();
    await job.recover();
  },
);

async function scene(task: object): Promise<Scene> {
  const job = {
    id: 'job-notes',
    name: 'Notes',
    task,
    run: { idempotency_key: 'once' },
    checkpoint: { values: { seen: 'yes' } },
  };
  const project = await nativeItems({}, [], { '.tasuki/jobs/job-notes.yaml': JSON.stringify(job) });
  const { root: repository, env, register } = project;
  const { runsDir } = register.project;
  writeFiles(repository, { 'draft.md': 'mine\n' });
  project.order('maker', `rm -rf docs\n${WRITE}`);
  const args = ['exec', 'run', '--job', 'job-notes'];
  const read = (path: string) => JSON.parse(readFileSync(join(runsDir, 'jobs', path), 'utf8'));

  const recover = async () => {
    const isPaidFor = TaskFolder.list(runsDir).some(
      (folder) => folder.readCheckpoint()?.stages.executor.status === 'succeeded',
    );
    project.calls();
    const result = await runCli(args, { cwd: repository, env });
    expect(result.code, result.stdout + result.stderr).toBe(0);

    expect(project.calls()).toHaveLength(isPaidFor ? 0 : 1);
    expect(readFileSync(join(repository, 'notes.md'), 'utf8')).toBe('good\n');
    const records = readdirSync(join(runsDir, 'jobs/runs')).filter((name) => name.endsWith('.json'));
    expect(records.map((name) => read(`runs/${name}`))).toMatchObject([
      { state: 'succeeded', attempts: [{ status: 'succeeded' }] },
    ]);
    expect(read('generated/job-state.json').jobs['job-notes'].checkpoint).toEqual({ seen: 'yes' });
    expect([git(repository, 'status', '--porcelain'), leftovers(repository)]).toEqual([
      '?? draft.md\n?? notes.md',
      [],
    ]);
  };
  return { repository, env, args, recover };
}
