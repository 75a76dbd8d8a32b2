import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { commitAll, git, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { RESULT, SCAFFOLD, trackedProject } from '../pipeline/tracked-project.ts';

const EDIT =
  'echo api >> "$SPECDOJO_REPO_API/a.txt"; echo web >> "$SPECDOJO_REPO_WEB_APP/a.txt"; echo more >> docs/faq.md';
const merges = (...repositories: string[]) =>
  repositories.map((path) => Number(git(path, 'rev-list', '--count', '--merges', 'main')));

test('a failure between two repositories keeps the first merge, and a resume skips it', async () => {
  const p = await trackedProject(['api', 'idle', 'web-app']);
  const { api = '', idle = '', 'web-app': web = '' } = p.products;
  const hook = '.git/hooks/reference-transaction';
  writeFiles(web, { [hook]: '#!/bin/sh\n! grep -q refs/heads/main\n' });
  const { worktree } = (await p.open()).placeOf('T-1');

  const failed = await p.run(EDIT);
  expect(failed).toMatchObject({
    stage: 'integrate',
    reason: expect.stringMatching(
      /^web-app: .*; integrated repositories: api, idle; not integrated: web-app, project/,
    ),
  });
  expect([merges(api, web, p.root), git(web, 'status', '--porcelain')]).toEqual([[1, 0, 0], '']);
  expect(p.json(failed.refs!.state, worktree).stages.integrate.repos).toMatchObject({
    api: { status: 'merged', commit: git(api, 'rev-parse', 'main') },
    idle: { status: 'unchanged' },
    'web-app': { status: 'failed' },
    project: { status: 'pending' },
  });

  rmSync(join(web, hook));
  expect(await p.run(EDIT)).toMatchObject({
    status: 'done',
    changedFiles: ['api:a.txt', 'web-app:a.txt', 'docs/faq.md'],
  });
  expect([merges(api, idle, web, p.root), p.calls(), existsSync(dirname(worktree))]).toEqual([
    [1, 0, 1, 1],
    ['maker', 'scribe'],
    false,
  ]);
  expect(p.read(RESULT)).toContain(`| web-app | \`${git(web, 'rev-parse', 'main')}\` |`);
});

test('no repository is merged until all have passed their checks and can be', async () => {
  const p = await trackedProject(['api', 'web-app']);
  const { api = '', 'web-app': web = '' } = p.products;
  const standing = '; integrated repositories: none; not integrated: api, web-app, project';
  const reason = async () => ((await p.run(EDIT)) as { reason: string }).reason;

  p.settings.checks = [
    { id: 'web-app:test', repo: 'web-app', command: 'grep -q api a.txt', timeoutMs: 60_000 },
  ];
  expect(await reason()).toBe('parent validation failed: web-app:test\n$ grep -q api a.txt');
  p.settings.checks = [];
  writeFiles(web, { 'a.txt': 'mine\n' });
  expect(await reason()).toBe(
    `web-app: landing would overwrite your uncommitted files in ${web}: a.txt${standing}`,
  );
  commitAll(web, 'Mine');
  expect(await reason()).toContain(`web-app: conflict with main in a.txt${standing}`);
  expect(merges(api, web, p.root)).toEqual([0, 0, 0]);
});

test('tasks that run at once each land once in every repository', async () => {
  const p = await trackedProject(['api']);
  const ids = ['A', 'B', 'C'];
  const outcomes = await Promise.all(
    ids.map((id) =>
      p.run(`echo ${id} > ${id}.md; echo ${id} > "$SPECDOJO_REPO_API/${id}.txt"`, {
        id,
        documents: { stem: id, plan: 'Go.\n', result: SCAFFOLD },
      }),
    ),
  );
  expect(outcomes).toMatchObject(
    ids.map((id) => ({ status: 'done', changedFiles: [`api:${id}.txt`, `${id}.md`] })),
  );
  expect([merges(p.products.api!, p.root), p.git('status', '--porcelain')]).toEqual([[3, 3], '']);
});

test('the base is checked in worktrees of every repository, and again when a product has moved', async () => {
  const p = await trackedProject(['api']);
  const { api = '' } = p.products;
  p.settings.checks = [
    { id: 'api:test', repo: 'api', command: 'test ! -e broken', timeoutMs: 60_000 },
    { id: 'test', command: 'test -f docs/faq.md && test -f "$SPECDOJO_REPO_API/a.txt"', timeoutMs: 60_000 },
  ];
  const pipeline = await p.open();
  writeFiles(api, { broken: '' });
  expect(await pipeline.checkBase()).toEqual({ passed: true });

  commitAll(api, 'Break it');
  expect(await pipeline.checkBase()).toMatchObject({
    passed: false,
    reason: expect.stringMatching(/^parent validation failed: api:test\n/),
  });
  expect(readdirSync(p.settings.worktree.baseDir)).toEqual([expect.stringMatching(/^_warm-/)]);
  expect(git(api, 'worktree', 'list').split('\n')).toHaveLength(1);
});
