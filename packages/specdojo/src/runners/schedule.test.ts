import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openProject } from '../../test/open-project.ts';
import { parseExecRun, parseResumeFlags, type ExecResumeFlags, type ExecRunFlags } from '@tasuki/run-options';
import {
  cleanEnvironment,
  commitAll,
  git,
  specDojoProject,
  tempFolder,
  tempRepository,
  writeFiles,
  type SpecDojoSample,
} from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { Board, makeMove, runInPlace, runSchedule, type Move } from '@tasuki/schedule-runner';

const FAQ = 'T-WEB-faq-010';
const PIPELINE = { agent_pipeline: { stages: [{ stage_role: 'executor' }, { stage_role: 'reporter' }] } };
const RESULT = `execution/exec/results/${FAQ}-result.md`;

/** `$TROUBLE` names a file that exists until `mend` is called. */
async function shop(sample: SpecDojoSample = {}, folder?: string) {
  const root = folder ? moveBelowTop(specDojoProject(sample), folder) : specDojoProject(sample);
  const notes = tempFolder({ log: '', trouble: '' });
  const project = await openProject(
    root,
    cleanEnvironment({ AGENT_LOG: join(notes, 'log'), TROUBLE: join(notes, 'trouble') }),
  );
  const board = () => Board.open(project);
  const modeOf = (flags: ExecRunFlags) => parseExecRun(flags, project, Date.now()) as never;
  return {
    root,
    project,
    board,
    run: async (flags: ExecRunFlags = { auto: true, loop: true }) =>
      runSchedule(await board(), modeOf(flags)),
    runHere: (flags: ExecRunFlags) => runInPlace(project, modeOf(flags)).then(({ outcomes }) => outcomes[0]!),
    resume: async (flags: ExecResumeFlags) => runSchedule(await board(), parseResumeFlags(flags, Date.now())),
    move: async (type: Move['type'], by: string, more: Partial<Move> = {}) =>
      makeMove(await board(), { type, by, taskId: FAQ, msg: type, ...more }),
    events: async () => (await board()).readEvents(),
    agents: () =>
      readFileSync(join(notes, 'log'), 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => line.split(' ')[0]),
    mend: () => rmSync(join(notes, 'trouble')),
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
  };
}

function moveBelowTop(root: string, folder: string) {
  const top = join(tempFolder(), 'top');
  renameSync(tempRepository(), top);
  cpSync(root, join(top, folder), { recursive: true, filter: (path) => !path.endsWith('.git') });
  commitAll(top, 'Add the project');
  return join(top, folder);
}

describe('in worktrees', () => {
  test('each task is one merge that holds its work, its records and its events', async () => {
    const { root, run, read } = await shop({
      documents: { faq: [], guide: ['faq'] },
      agent: 'echo stray >stray.txt',
    });
    expect((await run()).status).toBe('completed');

    expect(git(root, 'log', '--first-parent', '--format=%s')).toBe(
      `exec(T-WEB-guide-010): Write\nexec(${FAQ}): Write\nStart`,
    );
    expect(git(root, 'status', '--porcelain')).toBe('');
    expect(
      git(root, 'diff', '--name-only', 'HEAD~2', 'HEAD~1')
        .split('\n')
        .map((path) => path.replace(/\d{8}T\d+Z_|_[\da-f]{4}(?=\.json)/g, ''))
        .toSorted(),
    ).toEqual([
      'docs/faq.md',
      `execution/exec/events/solo_${FAQ}_claim.json`,
      `execution/exec/events/solo_${FAQ}_complete.json`,
      `execution/exec/plans/${FAQ}-plan.md`,
      RESULT,
    ]);
    expect(read(RESULT)).toContain('status: complete');
  });

  test('a task that another program has reopened and claimed runs again', async () => {
    const { run, move, agents } = await shop();
    await run();
    await move('reopen', 'kim');
    await move('claim', 'solo', { msg: 'auto-run' });
    expect((await run()).outcomes).toMatchObject([{ status: 'done' }]);
    expect(agents()).toEqual(['solo', 'solo']);
  });

  test('a pipeline whose check failed resumes without its executor, and its whole history lands', async () => {
    const { root, run, resume, events, agents, mend } = await shop({
      phase: PIPELINE,
      execDefaults: { pipeline: { parent_validations: ['typecheck'] } },
      files: { 'package.json': JSON.stringify({ scripts: { typecheck: 'test ! -e "$TROUBLE"' } }) },
    });
    expect((await run({ auto: true, baseCheck: false })).status).toBe('failed');
    expect((await events()).at(-1)).toMatchObject({
      msg: expect.stringContaining('parent validation failed: typecheck'),
      meta: {
        limit_deferred: 'false',
        pipeline_stage: 'reporter',
        pipeline_state_ref: expect.stringContaining('pipeline-state.json'),
      },
    });

    mend();
    expect((await resume({ task: FAQ })).status).toBe('completed');
    expect(agents().filter((name) => name === 'maker')).toHaveLength(1);
    expect((await events()).map(({ type }) => type)).toEqual(['claim', 'block', 'unblock', 'complete']);
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  test.for([
    ['too many requests, retry-after: 0', 'rate_limit', true],
    ['too many requests: weekly limit', 'quota_exhausted', false],
  ] as const)('after "%s", the block says whether resume --due goes on', async ([words, kind, resumes]) => {
    const { run, resume, events, mend } = await shop({
      agent: `[ ! -e "$TROUBLE" ] || { echo '${words}' >&2; exit 1; }`,
      execDefaults: { rate_limit_detection: { stderr_patterns: ['too many requests'] } },
    });
    expect((await run()).status).toBe('paused');
    expect((await events()).at(-1)).toMatchObject({
      msg: expect.stringMatching(`^${kind} reached`),
      meta: {
        limit_kind: kind,
        limit_auto_resume: String(resumes),
        limit_provider: 'custom',
        limit_raw_message: words,
      },
    });
    mend();
    expect((await resume({ due: true })).outcomes).toMatchObject(resumes ? [{ status: 'done' }] : []);
  });

  test('a run that SpecDojo began goes on at its reporter', async () => {
    const { root, project, resume, move, agents, read } = await shop({ phase: PIPELINE });
    const worktree = join(project.pipeline.worktree.baseDir, `shop-${FAQ}`);
    const runId = '20260105T000000000Z-0a1b2c3d';
    const folder = `execution/exec/evidence/${FAQ}/${runId}`;
    const work = (await Board.open(project)).find(FAQ).task;
    const { plan, result } = (await work.brief!(work.resolve({}), {})).documents!;
    const records = { [`execution/exec/plans/${FAQ}-plan.md`]: plan!, [RESULT]: result! };
    const times = { started_at: '2026-01-05T00:00:00.000Z', completed_at: '2026-01-05T00:01:00.000Z' };
    const ids = { schema_version: 1, task_id: FAQ, run_id: runId };

    await move('claim', 'maker', { msg: 'auto-run' });
    git(root, 'worktree', 'add', '--quiet', '-b', `exec/shop-${FAQ}`, worktree);
    for (const place of [root, worktree]) writeFiles(place, records);
    git(worktree, 'add', '--all');
    git(worktree, 'commit', '--quiet', '-m', `exec(${FAQ}): prepare execution`);
    writeFiles(worktree, {
      'docs/faq.md': 'Written before.\n',
      [`${folder}/evidence.json`]: JSON.stringify({
        ...ids,
        stage: { role: 'executor', actor: 'maker', status: 'succeeded', ...times, exit_code: 0, attempts: 1 },
        changes: [{ path: 'docs/faq.md', status: 'M' }],
        diff_summary: { files_changed: 1, summary: '' },
        validations: [],
        final_message: 'Done.',
        log_refs: [],
      }),
      [`${folder}/pipeline-state.json`]: JSON.stringify({
        ...ids,
        updated_at: times.completed_at,
        stages: {
          executor: {
            status: 'succeeded',
            actor: 'maker',
            attempts: 1,
            ...times,
            artifact_ref: `${folder}/evidence.json`,
          },
          reporter: { status: 'failed', actor: 'scribe', attempts: 1, ...times, artifact_ref: null },
        },
      }),
    });
    await move('block', 'maker', {
      meta: { pipeline_stage: 'reporter', pipeline_state_ref: `${folder}/pipeline-state.json` },
    });

    expect((await resume({ task: FAQ })).outcomes).toMatchObject([{ status: 'done', runId }]);
    expect(agents()).toEqual(['scribe']);
    expect(read('docs/faq.md')).toBe('Written before.\n');
    expect(existsSync(worktree)).toBe(false);
  });

  test.each([
    { left: 'its worktree', msg: 'auto-run' },
    { left: 'nothing', msg: 'by hand' },
  ])(
    'a run that SpecDojo merged and left $left of is not paid for again, until it is reopened',
    async ({ left, msg }) => {
      const { root, project, resume, run, move, agents, read, board } = await shop();
      const [worktree, branch] = [join(project.pipeline.worktree.baseDir, `shop-${FAQ}`), `exec/shop-${FAQ}`];
      await move('claim', 'solo', { msg });
      git(root, 'worktree', 'add', '--quiet', '-b', branch, worktree);
      writeFiles(worktree, {
        'docs/faq.md': 'Written before.\n',
        [RESULT]: '---\nspecdojo:\n  status: complete\n---\n\nDone.\n',
      });
      commitAll(worktree, `exec(${FAQ}): apply task changes`);
      git(root, 'merge', '--quiet', '--no-ff', '-m', `exec(${FAQ}): Write`, branch);
      if (left === 'nothing') {
        git(root, 'worktree', 'remove', worktree);
        git(root, 'branch', '--delete', branch);
      }
      const commit = git(root, 'rev-parse', 'HEAD');

      expect((await resume({})).outcomes).toMatchObject([{ status: 'done', commit }]);
      expect([agents(), (await board()).stateOf(FAQ), git(root, 'rev-parse', 'HEAD')]).toEqual([
        [],
        'done',
        commit,
      ]);
      expect([existsSync(worktree), git(root, 'branch', '--list', branch)]).toEqual([false, '']);

      // Without Tasuki's own record, the old merge is all that a fresh clone would see.
      rmSync(project.runsDir, { recursive: true });
      await move('reopen', 'kim');
      expect((await run()).status).toBe('completed');
      expect([agents(), read('docs/faq.md')]).toEqual([
        ['solo'],
        `Written before.\nWritten by solo for ${FAQ}.\n`,
      ]);
    },
  );
});

describe('in place', () => {
  test('a task leaves its work uncommitted, and writes events only when asked', async () => {
    const { root, runHere, events, read } = await shop();
    expect((await runHere({ task: FAQ })).status).toBe('done');
    expect(await events()).toEqual([]);
    expect(read('docs/faq.md')).toContain('Written by solo');

    await runHere({ task: FAQ, trackState: true, archiveOnSuccess: true });
    expect((await events()).map(({ type }) => type)).toEqual(['claim', 'complete']);
    expect(readdirSync(join(root, 'execution/exec/plans'), { recursive: true })).toEqual([
      'done',
      expect.stringMatching(/^done\/T-WEB-faq-010-\d{8}T\d{6}Z-[\da-f]{4}-plan\.md$/),
    ]);
    expect(git(root, 'log', '--format=%s')).toBe('Start');
    await expect(runHere({ task: FAQ, trackState: true })).rejects.toThrow('which is done');
  });

  test('a deliverable gets a plan of its own, and may have two stages', async () => {
    const { runHere, agents } = await shop();
    const { refs } = await runHere({ deliverable: 'faq', executorBy: 'maker', reporterBy: 'scribe' });
    expect(refs?.result).toMatch(/results\/faq-\d{8}T\d{6}Z-[\da-f]{4}-result\.md$/);
    expect(agents()).toEqual(['maker', 'scribe']);
    await expect(runHere({ deliverable: 'fak' })).rejects.toThrow('unknown deliverable');
  });

  test.for([
    ['deferred', 75],
    ['blocked', 1],
  ])(
    'a deliverable whose report was %s goes on under its own plan, and a finished one gets a new plan',
    async ([status, code]) => {
      const { root, runHere, agents, mend } = await shop({
        execDefaults: { rate_limit_detection: { exit_codes: [75] } },
        reporter: `[ ! -e "$TROUBLE" ] || exit ${code}`,
      });
      const run = () => runHere({ deliverable: 'faq', executorBy: 'maker', reporterBy: 'scribe' });
      const stopped = await run();
      expect(stopped.status).toBe(status);
      mend();
      expect(await run()).toMatchObject({ status: 'done', taskId: stopped.taskId });
      expect(agents()).toEqual(['maker', 'scribe', 'scribe']);

      expect((await run()).taskId).not.toBe(stopped.taskId);
      expect(readdirSync(join(root, 'execution/exec/plans'))).toHaveLength(2);
    },
  );

  test('a plan file gets a result only if it names its task', async () => {
    const { root, runHere, read } = await shop();
    writeFileSync(join(root, 'plain.md'), 'Improve docs/faq.md.');
    expect((await runHere({ plan: 'plain.md' })).status).toBe('done');
    expect(existsSync(join(root, 'execution/exec/results'))).toBe(false);

    writeFileSync(
      join(root, 'tidy-plan.md'),
      '---\nspecdojo:\n  task_id: tidy\n---\nImprove docs/faq.md; see execution/exec/results/tidy-result.md',
    );
    expect((await runHere({ plan: 'tidy-plan.md' })).status).toBe('done');
    expect(read('execution/exec/results/tidy-result.md')).toContain('status: complete');
  });
});

test('a person’s task is passed over, and whoever claims it gets its form', async () => {
  const { run, move, read, agents } = await shop({ phase: { execution: 'human' } });
  expect(await run()).toMatchObject({
    status: 'failed',
    passedOver: [{ id: FAQ, reason: expect.stringContaining('requires human execution') }],
  });

  await expect(move('claim', 'stranger')).rejects.toThrow('Unknown actor');
  await expect(move('claim', 'kim', { owner: 'QE' })).rejects.toThrow('is meant for DEV');
  await move('claim', 'kim');
  expect(read(RESULT)).toMatch(/execution: human[^]*- \[ \] `docs\/faq.md`/);
  await expect(move('complete', 'solo', { force: true })).rejects.toThrow('being worked on by kim');
  expect(agents()).toEqual([]);
});

describe('below the top of its repository', () => {
  const inner = (sample: SpecDojoSample) => shop({ ...sample, project: { run: {} } }, 'packages/the shop');

  test.each([
    { way: 'alone', phase: undefined },
    { way: 'with a reporter', phase: PIPELINE },
  ])('an agent works and is checked in the project’s folder, $way', async ({ phase }) => {
    const { root, project, run, read } = await inner({
      phase,
      execDefaults: { pipeline: { parent_validations: ['test-unit'] } },
      files: { 'package.json': '{"scripts":{"test:unit":"test -f docs/faq.md"}}' },
    });
    expect(await run()).toMatchObject({ status: 'completed', outcomes: [{ checked: true }] });
    expect(read('docs/faq.md')).toContain(`for ${FAQ}.`);
    expect(read(RESULT)).toContain('status: complete');
    expect(git(root, 'status', '--porcelain')).toBe('');
    expect(project.pipeline.worktree.baseDir).toBe(join(project.checkout, '../worktrees'));
    if (!phase) return;
    const [runId] = readdirSync(join(root, 'execution/exec/evidence', FAQ));
    const { stages } = JSON.parse(read(`execution/exec/evidence/${FAQ}/${runId}/pipeline-state.json`));
    expect(stages.reporter.artifact_ref).toBe(RESULT);
  });

  test('its protected files and those at the top block a task', async () => {
    const { run } = await inner({ agent: 'echo x >AGENTS.md; echo x >../../CLAUDE.md' });
    expect((await run()).outcomes).toMatchObject([
      { cause: 'protected', reason: expect.stringContaining('paths=CLAUDE.md, packages/the shop/AGENTS.md') },
    ]);
  });

  test('a task runs in place', async () => {
    const { runHere, read } = await inner({});
    expect((await runHere({ task: FAQ })).status).toBe('done');
    expect(read('docs/faq.md')).toContain('Written by solo');
  });
});

test('a project is refused a run from another repository that lies inside it', async () => {
  const nested = join(specDojoProject(), 'nested');
  renameSync(tempRepository(), nested);
  const project = await openProject(nested, cleanEnvironment());
  const mode = parseExecRun({ auto: true }, project, Date.now()) as never;
  await expect(runSchedule(await Board.open(project), mode)).rejects.toThrow('is not in the repository at');
});

test.for(['during the run', 'after an interruption'])('git clean %s costs no agent call', async (when) => {
  const { root, project, board, agents, run, events } = await shop({ documents: { faq: [] } });
  const stop = new AbortController();
  await runSchedule(await board(), parseExecRun({ auto: true }, project, Date.now()) as never, {
    signal: stop.signal,
    onEvent: (event) => {
      if (event.type !== 'stage_started' || event.stage !== 'parent_validation') return;
      if (when === 'during the run') git(root, 'clean', '-fdx');
      else stop.abort();
    },
  });
  if (stop.signal.aborted) {
    git(root, 'clean', '-fdx');
    await run();
  }
  expect([agents(), (await events()).map(({ type }) => type)]).toEqual([['solo'], ['claim', 'complete']]);
  expect((await board()).stateOf(FAQ)).toBe('done');
});
