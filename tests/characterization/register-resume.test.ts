import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { ID, nativeItems, PIPELINE, specDojoItems } from './register-project.ts';

const RESUME = { worktree: true, resume: true };
const [MAKER, SCRIBE] = [`maker ${ID}`, `scribe ${ID}`];

/** A run whose reporter failed, with Tasuki's own records gone: all that is left is what SpecDojo leaves. */
async function begunBySpecDojo(executor: string, reporter: string, hasEvidence: boolean) {
  const project = await specDojoItems();
  project.order('scribe', 'exit 1');
  const { outcome } = (await project.run(PIPELINE)).items[0]!;
  if (outcome?.status !== 'blocked') throw new Error('the reporter should have failed');
  for (const own of ['.tasuki', '.git/tasuki-runs']) rmSync(join(project.root, own), { recursive: true });

  const file = join(outcome.worktree!, outcome.refs!.state!);
  const state = JSON.parse(readFileSync(file, 'utf8'));
  state.stages.executor.status = executor;
  state.stages.reporter.status = reporter;
  if (executor === 'running') state.stages.executor.artifact_ref = null;
  writeFileSync(file, JSON.stringify(state));
  if (!hasEvidence) rmSync(join(outcome.worktree!, outcome.refs!.evidence));
  if (reporter === 'succeeded') {
    const result = join(outcome.worktree!, outcome.refs!.result!);
    writeFileSync(result, readFileSync(result, 'utf8').replaceAll(/_TODO_.*/g, 'Done.'));
  }
  project.order('scribe', '');
  project.calls();
  return { project, runId: outcome.runId, worktree: outcome.worktree!, result: outcome.refs!.result! };
}

describe('the resume table, for a run that SpecDojo began', () => {
  test.each([
    ['rate_limited', 'pending', false, 'executor resumed', [MAKER, SCRIBE]],
    ['blocked', 'pending', false, 'executor resumed', [MAKER, SCRIBE]],
    ['running', 'pending', false, 'executor resumed', [MAKER, SCRIBE]],
    ['running', 'pending', true, 'reporter resumed', [SCRIBE]],
    ['succeeded', 'failed', true, 'reporter resumed', [SCRIBE]],
    ['succeeded', 'succeeded', true, 'integration resumed', []],
  ])('executor %s, reporter %s, evidence %s: %s', async (executor, reporter, hasEvidence, reason, calls) => {
    const { project } = await begunBySpecDojo(executor, reporter, hasEvidence);
    expect((await project.run(RESUME)).items).toMatchObject([{ result: 'success', transition: 'review' }]);
    expect(project.calls()).toEqual(calls);
    expect(project.events().slice(-2)).toMatchObject([{ action: 'start', reason }, { action: 'review' }]);
    expect(git(project.root, 'show', `HEAD:docs/${ID}.md`)).toContain('maker');
    expect(git(project.root, 'status', '--porcelain')).toBe('');
    expect(readdirSync(join(project.root, 'execution/exec/results'))).toHaveLength(1);
  });

  test.each([
    ['succeeded', 'executor evidence is missing or invalid for run RUN'],
    ['failed', 'executor stage is "failed" for run RUN; re-run the item instead'],
    ['pending', 'executor stage is "pending" for run RUN; re-run the item instead'],
  ])('executor %s without evidence is refused', async (executor, reason) => {
    const { project, runId } = await begunBySpecDojo(executor, 'pending', false);
    expect(await project.run(RESUME)).toMatchObject({
      status: 'failed',
      items: [{ result: 'failure', transition: 'none', reason: reason.replace('RUN', runId) }],
    });
    expect(project.calls()).toEqual([]);
    expect((await project.item()).status).toBe('waiting');
  });

  test('a run that was merged and not cleaned up is only cleaned up', async () => {
    const { project, worktree, result } = await begunBySpecDojo('succeeded', 'succeeded', true);
    git(worktree, 'add', '--all');
    git(worktree, 'commit', '--quiet', '-m', 'Work');
    git(worktree, 'merge', '--quiet', '--no-edit', '-X', 'theirs', 'main');
    const file = join(worktree, result);
    writeFileSync(file, readFileSync(file, 'utf8').replace(/status: \w+/, 'status: complete'));
    git(worktree, 'commit', '--quiet', '--all', '-m', 'Result');
    git(
      project.root,
      'merge',
      '--quiet',
      '--no-ff',
      '-m',
      `exec(register ${ID}): Write it`,
      `exec/shop-${ID}`,
    );
    const sha = git(project.root, 'rev-parse', 'HEAD');

    expect((await project.run(PIPELINE)).items[0]?.reason).toContain('can go on from the cleanup stage');
    expect((await project.run(RESUME)).items).toMatchObject([
      { result: 'success', transition: 'review', sha },
    ]);
    expect([project.calls(), existsSync(worktree)]).toEqual([[], false]);
  });
});

describe('a run that Tasuki began', () => {
  test.each([
    ['a limit', 'echo "rate limit" >&2; exit 1', 'rate limit reached'],
    ['a protected file', 'echo x >AGENTS.md', 'agent-config-write'],
  ])('goes on from the executor after %s', async (_cause, code, reason) => {
    const project = await specDojoItems();
    project.order('maker', code);
    const { outcome } = (await project.run(PIPELINE)).items[0]!;
    expect(await project.item()).toMatchObject({
      status: 'waiting',
      blockReason: expect.stringContaining(reason),
    });

    project.order('maker', '');
    if (outcome?.status === 'blocked') rmSync(join(outcome.worktree!, 'AGENTS.md'));
    expect((await project.run(RESUME)).status).toBe('completed');
    expect(project.calls()).toEqual([MAKER, MAKER, SCRIBE]);
    expect(git(project.root, 'show', `HEAD:docs/${ID}.md`)).toBe('maker\nmaker');
  });

  test('refuses a plain re-run over work that can go on, and goes back to the executor when asked', async () => {
    const project = await specDojoItems();
    project.order('scribe', 'exit 1');
    await project.run(PIPELINE);
    project.order('scribe', '');
    expect((await project.run(PIPELINE)).items[0]?.reason).toMatch(
      /^refusing to re-run PJR-0001: .*reporter.*--resume.*--force-restart/,
    );
    expect((await project.run({ ...RESUME, resumeFrom: 'executor' })).status).toBe('completed');
    expect(project.calls()).toEqual([MAKER, SCRIBE, MAKER, SCRIBE]);
  });

  test('starts anew with --force-restart, keeping the old work under a ref and marking its result', async () => {
    const project = await specDojoItems();
    project.order('scribe', 'exit 1');
    const { outcome } = (await project.run(PIPELINE)).items[0]!;
    project.order('scribe', '');
    expect((await project.run({ ...PIPELINE, forceRestart: true })).status).toBe('completed');
    expect(git(project.root, 'show', `HEAD:docs/${ID}.md`)).toBe('maker');
    expect(git(project.root, 'for-each-ref', 'refs/tasuki/kept')).not.toBe('');
    expect(git(project.root, 'show', `HEAD:${outcome!.refs!.result}`)).toContain('status: superseded');
  });

  test('lands with no agent once the user’s file is out of the way, and cannot go back from there', async () => {
    const project = await specDojoItems();
    writeFiles(project.root, { [`docs/${ID}.md`]: 'mine' });
    expect((await project.run(PIPELINE)).items).toMatchObject([
      { transition: 'waiting', reason: expect.stringMatching(/^integrate failed: /) },
    ]);
    expect(project.events().map(({ action }) => action)).toEqual(['add', 'start', 'wait']);
    expect((await project.run({ ...RESUME, resumeFrom: 'executor' })).items[0]?.reason).toMatch(
      /^cannot resume the executor from the integrate stage of run /,
    );

    rmSync(join(project.root, `docs/${ID}.md`));
    expect((await project.run(RESUME)).status).toBe('completed');
    expect(project.calls()).toEqual([MAKER, SCRIBE]);
    expect(git(project.root, 'status', '--porcelain')).toBe('');
  });

  test('is not resumed after a failed executor in a SpecDojo project, nor before there is a run', async () => {
    const project = await specDojoItems();
    expect((await project.run(RESUME)).items[0]?.reason).toMatch(/^no worktree/);
    project.order('maker', 'exit 1');
    await project.run(PIPELINE);
    expect((await project.run(RESUME)).items[0]?.reason).toMatch(/^executor stage is "failed"/);
    project.order('maker', '');
    expect((await project.run(PIPELINE)).status).toBe('completed');
  });

  test('gives a failed executor its files again in a native project, with the item as it now reads', async () => {
    const project = await nativeItems();
    project.order('maker', 'exit 1');
    await project.run({ by: 'maker' });
    project.order('maker', '');
    writeFileSync(project.itemFile, '\nUse the blue one.\n', { flag: 'a' });
    expect((await project.run({ resume: true })).status).toBe('completed');
    expect(git(project.root, 'show', `HEAD:docs/${ID}.md`)).toBe('maker\nmaker');
    expect(project.promptOf('maker')).toContain('Use the blue one.');
  });
});
