import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  cliPath,
  commitAll,
  eventually,
  git,
  runCli,
  startCli,
  tempFolder,
  writeFiles,
} from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { ID, nativeItems, PIPELINE, specDojoItems } from './register-project.ts';

const IDS = ['PJR-0001', 'PJR-0002', 'PJR-0003'];
const ITEM = 'controls/project-register/pjr-0001-x.md';

describe('a worktree run in a SpecDojo project', () => {
  test('adds one merge, which brings the move to review and both people’s edits of the item', async () => {
    const project = await specDojoItems();
    const before = project.subjects();
    project.order(
      'maker',
      `echo 'From the agent.' >>${ITEM}; sed -i 's/Say hello/Say goodbye/' '${project.itemFile}'; sed -i 's/priority: medium/priority: low/' ${ITEM}`,
    );
    expect((await project.run(PIPELINE)).items).toMatchObject([
      { result: 'success', transition: 'review', commit: 'committed' },
    ]);

    expect(project.subjects()).toEqual([`exec(register ${ID}): Write it`, ...before]);
    expect(git(project.root, 'log', '-1', '--format=%b')).toContain(
      `Transition: start → review\nExecutor: maker\nReporter: scribe\nRefs: shop:${ID}`,
    );
    expect(git(project.root, 'show', `HEAD:${ITEM}`)).toMatch(
      /item_status: review\n {2}priority: medium[^]*Say goodbye[^]*From the agent/,
    );
    expect(project.events().map(({ action }) => action)).toEqual(['add', 'start', 'review']);
    expect(git(project.root, 'status', '--porcelain')).toBe('');
    expect((await project.register.build()).problems).toEqual([]);
  });

  test('leaves a failure waiting, with one commit of records that spares the user’s staged file', async () => {
    const project = await specDojoItems();
    writeFiles(project.root, { 'mine.txt': 'x' });
    git(project.root, 'add', 'mine.txt');
    project.hook('pre-commit', "! git diff --cached | grep -q '^+ *status: blocked'");
    project.order('maker', `echo 'blocked: a | b ${'x'.repeat(300)}' >&2; exit 1`);
    expect(await project.run(PIPELINE)).toMatchObject({
      status: 'failed',
      items: [{ transition: 'waiting', commit: 'committed' }],
    });

    const { status, blockReason } = await project.item();
    expect([status, blockReason?.length]).toEqual(['waiting', 201]);
    expect(blockReason).toContain('blocked: a / b');
    expect(project.subjects()[0]).toBe(`exec(register ${ID}): wait`);
    expect(git(project.root, 'show', '--name-only', '--format=')).toMatch(
      /^\S+\.yaml\n\S+-x\.md\n\S+-plan\.md$/,
    );
    expect(git(project.root, 'status', '--porcelain', '-uall')).toMatch(
      /^A {2}mine.txt\n\?\? \S+-result\.md$/,
    );
  });

  test('leaves the item in review when only the clean-up fails, and a resume only cleans up', async () => {
    const project = await specDojoItems();
    const branch = `exec/shop-${ID}`;
    // Git needs this lock to delete a branch.
    const lock = join(project.root, '.git/packed-refs.lock');
    git(project.root, 'config', 'core.packedRefsTimeout', '0');
    writeFileSync(lock, '');
    expect((await project.run(PIPELINE)).items).toMatchObject([
      { transition: 'review', reason: expect.stringMatching(/^cleanup failed/) },
    ]);
    expect(project.subjects()[0]).toBe(`exec(register ${ID}): Write it`);

    rmSync(lock);
    project.calls();
    expect((await project.run({ worktree: true, resume: true })).status).toBe('completed');
    expect(project.calls()).toEqual([]);
    expect(project.events().map(({ action }) => action)).toEqual(['add', 'start', 'review']);
    expect(git(project.root, 'branch', '--list', branch)).toBe('');
  });

  test('runs the rows of an old index side by side', async () => {
    const row = (id: string) => `| ${id} | open | Old | Why | todo | high | _TODO_ | - | - | - | - |\n`;
    const index = `| ID |${' x |'.repeat(10)}\n|${' --- |'.repeat(11)}\n${IDS.map(row).join('')}`;
    const project = await specDojoItems({ files: { 'controls/project-register/pjr-index.md': index } }, []);
    project.order('solo', '[ "$task" != PJR-0002 ] || exit 1');
    await project.run({ registerFilter: true, worktree: true, parallel: 3 });
    expect((await project.register.list()).items.map(({ status }) => status)).toEqual([
      'review',
      'waiting',
      'review',
    ]);
    expect(git(project.root, 'status', '--porcelain')).toBe('');
  });
});

describe('a run in place', () => {
  test('commits nothing unless asked, and then leaves the user’s files out', async () => {
    const project = await specDojoItems({}, IDS.slice(0, 2));
    expect((await project.run({ register: [ID] })).items).toMatchObject([
      { transition: 'review', commit: 'off' },
    ]);
    expect(project.subjects()).toEqual(['Start']);

    await project.run({ register: ['PJR-0002'], registerCommit: true });
    expect(project.subjects()).toEqual(['exec(register PJR-0002): Write it', 'Start']);
    const committed = git(project.root, 'show', '--name-only', '--format=');
    expect(committed).toMatch(/pjr-0002\.yaml[^]*docs\/PJR-0002\.md[^]*-result\.md/);
    expect(committed).not.toMatch(/pjr-0001/i);
  });

  test.each(['exit 1', 'echo rate limit >&2; exit 1'])(
    'goes on at a reporter that did `%s`, and commits only its own files',
    async (trouble) => {
      const project = await specDojoItems();
      const flags = { ...PIPELINE, worktree: false, registerCommit: true };
      writeFiles(project.root, { 'docs/shared.md': 'Mine.\n' });
      project.order('maker', `echo 'From the agent.' | tee -a docs/shared.md >>${ITEM}`);
      project.order('scribe', trouble);
      expect((await project.run(flags)).items).toMatchObject([{ transition: 'waiting' }]);
      expect(project.calls()).toContain(`maker ${ID}`);

      project.order('scribe', '');
      writeFiles(project.root, { 'docs/later.md': 'Mine.\n' });
      expect((await project.run(flags)).items).toMatchObject([{ transition: 'review', commit: 'committed' }]);
      expect(project.calls()).toEqual([`scribe ${ID}`]);
      expect(git(project.root, 'status', '--porcelain')).toBe('?? docs/later.md\n?? docs/shared.md');
    },
  );

  test('starts anew after a failed reporter if the item has been edited', async () => {
    const project = await specDojoItems();
    const flags = { ...PIPELINE, worktree: false };
    project.order('scribe', 'exit 1');
    await project.run(flags);
    project.calls();
    writeFileSync(project.itemFile, 'And wave.\n', { flag: 'a' });
    await project.run(flags);
    expect(project.calls()).toContain(`maker ${ID}`);
  });

  test('waits when its commit is refused, and commits later without the agent', async () => {
    const project = await nativeItems();
    const flags = { inPlace: true, registerCommit: true };
    project.hook('pre-commit', 'echo no; exit 1');
    expect((await project.run(flags)).items).toMatchObject([
      {
        transition: 'waiting',
        commit: 'incomplete',
        reason: expect.stringMatching(/^register commit incomplete: /),
      },
    ]);
    project.hook('pre-commit', `grep -q tidy docs/${ID}.md || echo tidy >>docs/${ID}.md`);
    expect((await project.run(flags)).items).toMatchObject([{ transition: 'review', commit: 'committed' }]);
    expect(project.calls()).toHaveLength(1);
    expect(git(project.root, 'status', '--porcelain')).toBe('');
    expect(project.subjects()).toHaveLength(2);
  });
});

describe('a native project', () => {
  test.each(['untracked', 'tracked'])('lands only the work when its register is %s', async (kind) => {
    const project = await nativeItems({ checks: { test: `test -f docs/${ID}.md` } });
    if (kind === 'tracked') commitAll(project.root, 'Add an item');
    expect((await project.run()).items).toMatchObject([{ result: 'success', outcome: { checked: true } }]);
    expect(git(project.root, 'diff', '--name-only', 'HEAD^', 'HEAD')).toBe(`docs/${ID}.md`);
    expect(project.promptOf('solo')).toContain('Say hello.');
    expect((await project.item()).status).toBe('review');
  });

  test('pays again for an item in review only once it has been edited', async () => {
    const project = await nativeItems();
    await project.run();
    expect(await project.run()).toMatchObject({ status: 'completed', items: [{ transition: 'none' }] });
    expect(project.calls()).toHaveLength(1);
    writeFileSync(project.itemFile, 'And wave.\n', { flag: 'a' });
    await project.run();
    expect(project.calls()).toHaveLength(1);
  });

  test('does not land an item that a person has rejected meanwhile', async () => {
    const project = await nativeItems();
    project.order('solo', `node '${cliPath}' -C '${project.root}' register reject ${ID}`);
    expect((await project.run()).items).toMatchObject([{ result: 'skipped', transition: 'none' }]);
    expect(project.subjects()).toEqual(['Start']);
    expect((await project.item()).status).toBe('rejected');
  });

  test('leaves a stopped item in progress, for the next filtered run to take up', async () => {
    const project = await nativeItems();
    const stop = new AbortController();
    const started = join(tempFolder(), 'started');
    project.order('solo', `touch '${started}'; sleep 600`);
    const running = project.run({}, stop.signal);
    await eventually(() => existsSync(started));
    stop.abort();
    expect(await running).toMatchObject({ status: 'cancelled', items: [{ result: 'stopped' }] });
    expect((await project.item()).status).toBe('in-progress');

    project.order('solo', '');
    expect((await project.run({ registerFilter: true })).status).toBe('completed');
    expect(readFileSync(join(project.root, `docs/${ID}.md`), 'utf8')).toBe('solo\nsolo\n');
  });
});

describe('several items', () => {
  test.each([
    ['stop', ['failure', 'skipped']],
    ['continue', ['failure', 'success']],
  ])('--on-failure %s, with an executor for each', async (onFailure, results) => {
    const project = await nativeItems({}, IDS.slice(0, 2));
    project.order('maker', 'exit 1');
    const flags = {
      register: ['pjr-0002,PJR-0001', 'PJR-0002'],
      executorBy: 'pjr-0001=solo,PJR-0002=maker',
      onFailure,
    };
    const { items } = await project.run(flags);
    expect(items.map(({ result }) => result)).toEqual(results);
    expect(project.calls()).toEqual(
      ['maker PJR-0002', 'solo PJR-0001'].slice(0, onFailure === 'stop' ? 1 : 2),
    );
  });

  test('are all checked before any is started', async () => {
    const project = await nativeItems({ checks: { test: 'false' } }, IDS.slice(0, 2));
    await project.register.add({ id: 'PJR-0003', type: 'note', title: 'FYI', by: 'kim' });
    for (const [flags, message] of [
      [{ register: IDS }, 'Register item PJR-0003 has type "note", which is not executable.'],
      [{ register: [ID, 'PJR-0009'] }, 'Register item not found: PJR-0009'],
      [{ executorBy: 'PJR-0001=solo' }, 'must cover every selected register item; missing: PJR-0002.'],
      [{ executorBy: 'PJR-0001=solo,PJR-0002=nobody' }, 'unknown agent "nobody"'],
      [{ registerFilter: true, registerPriorities: 'urgent' }, 'cannot be "urgent"'],
    ] as const)
      await expect(project.run(structuredClone(flags) as object)).rejects.toThrow(message);
    expect(await project.run({ baseCheck: true })).toMatchObject({
      status: 'failed',
      problem: { message: expect.stringContaining('before any task') },
    });
    expect(project.calls()).toEqual([]);
    expect((await project.item()).status).toBe('open');
  });

  test('from the command line, where a second run joins the first', async () => {
    const project = await specDojoItems({}, IDS);
    const options = { cwd: project.root, env: project.env };
    const gate = join(tempFolder({ gate: '' }), 'gate');
    project.order('solo', `[ "$task" != ${ID} ] || while [ -e '${gate}' ]; do sleep 0.1; done`);
    const first = startCli(['exec', 'run', '--register', ID, '--worktree'], options);
    await eventually(async () => (await project.item()).status === 'in-progress');

    const filter = ['exec', 'run', '--register-filter', '--worktree', '--join'];
    const joined = await runCli([...filter, '--register-limit', '1'], options);
    expect(joined.stdout).toMatch(
      /^Register run summary:\n {2}PJR-0002 {2}success {2}transition=review {2}commit=committed \w{7}\n$/,
    );
    expect(await runCli([...filter, '--register-priorities', 'low'], options)).toMatchObject({
      code: 0,
      stdout: 'No matching register items.\n',
    });
    rmSync(gate);
    expect((await first.ended).code).toBe(0);

    await runCli(['register', 'close', '--id', 'pjr-0001', '--conclusion', 'Good.'], options);
    const listed = await runCli(['register', 'list', '--json'], options);
    expect(JSON.parse(listed.stdout).items).toMatchObject([
      { status: 'done', conclusion: 'Good.' },
      { status: 'review' },
      { status: 'open' },
    ]);
  });
});
