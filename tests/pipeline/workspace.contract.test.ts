import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PASS, type Change, type Verdict } from '@tasuki/run-contracts';
import { tempRepository, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { openTestAttempt } from '../../packages/pipeline-runner/test/attempt.ts';
import { testProject } from '../../packages/pipeline-runner/test/project.ts';

const WORKSPACES = [
  { name: 'a worktree', extras: [], inPlace: false },
  { name: 'worktrees in several repositories', extras: ['api'], inPlace: false },
  { name: 'the checkout itself', extras: [], inPlace: true },
];

describe.for(WORKSPACES)('Workspace: $name', ({ extras, inPlace }) => {
  const admitAll = async () => PASS;

  /** A prepared workspace in which `files` have been written, and a way to open it again as after a kill. */
  async function worked(files: Record<string, string>) {
    const p = testProject({ products: extras.map((name) => ({ name, path: tempRepository() })) });
    const open = async () => {
      const opened = await openTestAttempt(p, { inPlace });
      await opened.attempt.workspace.recover();
      return opened;
    };
    const { attempt, begin } = await open();
    await begin('prepare');
    expect(await attempt.workspace.prepare([])).toEqual(PASS);
    await attempt.workspace.handOver();
    writeFiles(attempt.top(), files);
    await begin('parent_validation');
    await attempt.workspace.noteChanges();
    const read = (path: string) => readFileSync(join(attempt.top(), path), 'utf8');
    return { p, attempt, workspace: attempt.workspace, open, read };
  }

  test('starts with the project’s files, in a working tree for each repository', async () => {
    const { workspace, read } = await worked({});
    expect(read('a.txt')).toBe('a\n');
    expect(workspace.workingTrees().map(({ repository }) => repository)).toEqual([...extras, 'project']);
  });

  test('shows the gates the changed files, and gives the same as its change', async () => {
    const { workspace } = await worked({ 'a.txt': 'new\n', 'b.txt': 'b\n' });
    const seen: Change[] = [];
    expect(await workspace.commit(async (change) => (seen.push(change), PASS))).toEqual(PASS);
    expect(seen.map(({ files }) => files)).toEqual([['a.txt', 'b.txt']]);
    expect(workspace.change().files).toEqual(['a.txt', 'b.txt']);
  });

  test('gives a gate’s objection back, and loses no file', async () => {
    const { workspace, read } = await worked({ 'b.txt': 'b\n' });
    const objection: Verdict = { kind: 'revise', feedback: { from: 'mine', text: 'no' } };
    expect(await workspace.commit(async () => objection)).toEqual(objection);
    expect([read('b.txt'), workspace.change().commit]).toEqual(['b\n', undefined]);
  });

  test('refuses a protected file, quotes the change, and loses no file', async () => {
    const { workspace, read } = await worked({ '.github/workflows/ci.yml': 'on: push\n' });
    expect(await workspace.commit(admitAll)).toMatchObject({
      kind: 'block',
      workAtFault: true,
      problem: { cause: 'protected', detail: expect.stringContaining('+on: push') },
    });
    expect(read('.github/workflows/ci.yml')).toBe('on: push\n');
  });

  test('blocks on changed git settings', async () => {
    const { attempt, workspace } = await worked({ 'b.txt': 'b\n' });
    await attempt.record({ type: 'git_settings_changed', names: ['core.hookspath'] });
    expect(await workspace.commit(admitAll)).toMatchObject({ problem: { gitSettings: ['core.hookspath'] } });
  });

  test.for(['a kill', 'a pause'])('has the same work after %s', async (end) => {
    const { workspace, open, read } = await worked({ 'b.txt': 'b\n' });
    await workspace.commit(admitAll);
    const before = workspace.change();
    if (end === 'a pause') await workspace.pause();

    const { workspace: later } = (await open()).attempt;
    expect(await later.commit(admitAll)).toEqual(PASS);
    expect([later.change(), read('b.txt')]).toEqual([before, 'b\n']);
  });

  test('names its trees only if a gate’s writes cannot change them', async () => {
    const { attempt, workspace, read } = await worked({ 'b.txt': 'b\n' });
    await workspace.commit(admitAll);
    writeFiles(attempt.top(), { 'b.txt': 'by a gate\n' });
    await workspace.restore();
    expect(read('b.txt')).toBe(workspace.change().trees ? 'b\n' : 'by a gate\n');
  });

  test('moves no branch of the user’s, and can be removed twice', async () => {
    const { p, attempt, workspace } = await worked({ 'b.txt': 'b\n' });
    const tip = p.git('rev-parse', 'main');
    await workspace.commit(admitAll);
    await workspace.remove();
    await workspace.remove();
    expect([p.git('rev-parse', 'main'), p.read('a.txt'), p.strays()]).toEqual([tip, 'a\n', []]);
    expect(existsSync(attempt.top())).toBe(inPlace);
  });
});
