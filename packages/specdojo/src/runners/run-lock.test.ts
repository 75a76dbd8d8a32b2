import { openProject } from '../../test/open-project.ts';
import type { Project } from '@tasuki/run-options';
import { specDojoProject, writeFiles } from '@tasuki/test-kit';
import { expect, onTestFinished, test } from 'vitest';
import { RunLock, type RunClaim } from '@tasuki/schedule-runner';

const open = (max_concurrent_runs: number) =>
  openProject(specDojoProject({ execDefaults: { run: { max_concurrent_runs } } }), {});

async function take(project: Project, actor: string, claim: Partial<RunClaim> = {}) {
  const attempt = await new RunLock(project, { actor, ...claim }).tryTake();
  onTestFinished(() => attempt.held?.release());
  return { ...attempt, busyWith: attempt.busy?.owner.actor };
}

test('runs join a shareable one up to the limit, and keep an exclusive one out until they end', async () => {
  const project = await open(2);
  const joining = { shareable: true, join: true };
  const first = await take(project, 'first', { shareable: true });
  const second = await take(project, 'second', joining);
  expect((await take(project, 'third', joining)).busyWith).toBe('second');
  first.held!.release();
  expect((await take(project, 'alone')).busyWith).toBe('second');
  second.held!.release();
  expect((await take(project, 'alone')).held).toBeDefined();
  expect((await take(project, 'late', joining)).busyWith).toBe('alone');
});

test('a child of the run needs no lock, and cannot free its parent’s', async () => {
  const project = await open(1);
  const { held } = await take(project, 'parent');
  (await take({ ...project, env: held!.env }, 'child')).held!.release();
  expect((await take(project, 'stranger')).busyWith).toBe('parent');
  await expect(take(project, 'joiner', { join: true })).rejects.toThrow('--join is disabled');
});

test('a lock that SpecDojo holds is respected', async () => {
  const project = await open(4);
  const owner = {
    actor: 'exec-run',
    pid: process.pid,
    token: '1-0123456789abcdef',
    acquired_at_utc: '2026-01-05T00:00:00Z',
  };
  writeFiles(project.schedule.locksDir, { 'exec-run.lock/owner.json': JSON.stringify(owner) });
  expect((await take(project, 'ours')).busyWith).toBe('exec-run');
});
