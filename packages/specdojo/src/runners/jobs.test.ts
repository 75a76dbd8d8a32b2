import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { previewJob, runJob } from '@tasuki/job-runner';
import { noUsage, type RunAgent } from '@tasuki/run-contracts';
import { openProject } from '../../test/open-project.ts';
import { parseExecRun, type ExecRunFlags } from '@tasuki/run-options';
import { cleanEnvironment, git, specDojoProject } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';

const WEEKLY = {
  inputs: { week: { type: 'string', required: true } },
  run: { idempotency_key: '{{job_id}}:{{inputs.week}}' },
};
const REPORT = {
  schema_version: 1,
  mode: 'edit',
  summary: ['Read.'],
  changed_files: [],
  handoff: [],
  approach: 'Reading.',
};

async function withJob(job: object) {
  const text = stringify({ id: 'job-x', name: 'X', run: { idempotency_key: 'once' }, ...job });
  const root = specDojoProject({ files: { 'jobs/job-x.yml': text } });
  const project = await openProject(root, cleanEnvironment());
  const modeOf = (flags: ExecRunFlags) => {
    const { target, ...mode } = parseExecRun({ job: 'job-x', ...flags }, project, Date.now());
    if (target.kind !== 'job') throw new Error('not a job');
    return { ...mode, target };
  };
  const read = (path: string) => readFileSync(join(root, path), 'utf8');
  return {
    root,
    read,
    run: (flags: ExecRunFlags = {}, signal?: AbortSignal) => runJob(project, modeOf(flags), { signal }),
    runWith: (runAgent: RunAgent) => runJob(project, modeOf({}), { runAgent }),
    preview: (flags: ExecRunFlags = {}) => previewJob(project, modeOf(flags)),
    record: (path: string) =>
      JSON.parse(readFileSync(join(project.records.executionDir, 'jobs', path), 'utf8')),
  };
}

const command = (script: string, more: object = {}) => ({ mode: 'command', command: script, ...more });

test('a command job runs once for each key, with its input as text', async () => {
  const job = await withJob({ ...WEEKLY, task: command('printf "%s\\n" {{inputs.week}} >>weeks.txt') });
  const odd = '$(touch oops); "x"';
  const runId = `JBR-x-${hash('sha256', 'job-x:W1').slice(0, 12)}`;
  expect(await job.run({ input: ['week=W1'] })).toMatchObject({
    status: 'completed',
    runId,
    state: 'succeeded',
  });
  expect((await job.run({ input: ['week=W1'] })).outcome).toBeUndefined();
  await job.run({ input: [`week=${odd}`] });
  expect(job.read('weeks.txt')).toBe(`W1\n${odd}\n`);
  expect(job.record(`runs/${runId}.json`)).toMatchObject({
    inputs: { week: 'W1' },
    attempts: [{ status: 'succeeded', exit_code: 0 }],
  });
});

test('a command job that fails gets a new attempt, and its analysis only after exit 0', async () => {
  const analysis = { agent: 'scribe', description: 'Explain it.' };
  const job = await withJob({ task: command('test -e ready || exit 7', { analysis }) });
  const failed = await job.run();
  expect(failed).toMatchObject({ status: 'failed', exitCode: 7 });
  expect(job.read(failed.outcome!.refs!.result!)).not.toContain('Wrote it.');

  writeFileSync(join(job.root, 'ready'), '');
  const { runId, outcome } = await job.run();
  expect(job.read(outcome!.refs!.result!)).toMatch(/status: complete[^]*Wrote it\./);
  expect(job.record(`runs/${runId}.json`).attempts).toMatchObject([
    { attempt: 1, status: 'failed', exit_code: 7 },
    { attempt: 2, status: 'succeeded', evidence_ref: expect.stringContaining('/attempt-2/') },
  ]);
  await expect(job.preview({ by: 'solo', scheduledAt: 'soon' })).rejects.toThrow(
    '--scheduled-at cannot be "soon"',
  );
});

test('an agent job is a pipeline when it names both agents, unless --by names one', async () => {
  const task = {
    mode: 'edit',
    description: 'Write.',
    targets: ['faq'],
    agent: { executor: 'maker', reporter: 'scribe' },
  };
  const job = await withJob({ task });
  expect(await job.preview({ by: 'solo' })).toMatchObject({
    executors: [{ name: 'solo' }],
    reporters: [],
    run: { task: { targets: ['shop:faq'] } },
  });
  expect(git(job.root, 'status', '--porcelain', '--ignored')).toBe('');
  const { state, outcome } = await job.run();
  expect(state).toBe('succeeded');
  expect(job.read(outcome!.refs!.result!)).toMatch(/origin: job[^]*Wrote it\./);
});

test('an agent job may write outside its paths', async () => {
  const scope = { paths: ['docs'], agent: { executor: 'maker', reporter: 'scribe' } };
  const job = await withJob({ task: { mode: 'edit', description: 'Write.', ...scope } });
  const report = await job.runWith(async ({ cwd }) => {
    writeFileSync(join(cwd, 'notes.txt'), 'Mine');
    return { agent: 'own', usage: noUsage, launches: 1, status: 'answered', value: REPORT };
  });
  expect(report.state).toBe('succeeded');
  expect(report.reason).toBeUndefined();
  expect(job.read('notes.txt')).toBe('Mine');
});
