import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RegisterItem } from '@tasuki/register-runner';
import { cleanEnvironment, git, runCli, tempFolder, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { ID, PIPELINE, specDojoItems } from '../characterization/register-project.ts';
import { checkRecords, expected, hasSharedData, NEWER, OLDER, realProject } from './shared-data.ts';
import { schemaFaults, tasuki, worktreeFlags } from './shared-data.ts';

const HOME = 'docs/ja/projects/prj-0001';

const AGENT = String.raw`#!/bin/sh
result=$(grep -o '[a-z0-9/-]*/exec/results/[A-Za-z0-9_-]*\.md' | head -n 1)
echo work >>work.txt
filled=$(sed 's/_TODO_.*/Done./' "$result") && printf '%s\n' "$filled" >"$result"
`;

/** Flags under which every provider of the roster runs the fake agent. */
function fakeAgentFlags(root: string): string[] {
  const folder = tempFolder({ agent: AGENT });
  const names = Object.keys(
    parse(readFileSync(join(root, '.specdojo/exec-defaults.yaml'), 'utf8')).providers,
  );
  const providers = Object.fromEntries(
    names.map((name) => [name, { command_template: join(folder, 'agent') }]),
  );
  writeFiles(folder, { 'defaults.yaml': stringify({ providers }) });
  return ['--exec-defaults', join(folder, 'defaults.yaml')];
}

const listed = async (root: string): Promise<RegisterItem[]> =>
  JSON.parse(await tasuki(root, 'register', 'list', '--json')).items;

describe.skipIf(!hasSharedData)('registers and jobs', { timeout: 180_000 }, () => {
  test('the newer project’s 171 items equal SpecDojo’s', async () => {
    const items = await listed(realProject(NEWER));
    expect(items).toHaveLength(171);
    expect(items).toEqual(expected(NEWER, 'register.json'));
  });

  test('every row of the older project’s index of 11 columns is read', async () => {
    const root = realProject(OLDER);
    const index = readFileSync(
      join(root, HOME, '030-project-management/controls/project-register/pjr-index.md'),
      'utf8',
    );
    expect((await listed(root)).map(({ id }) => id)).toEqual(index.match(/(?<=^\| )PJR-\w+/gm));
  });

  test('a real item runs to a merge that changes only its row of the index', async () => {
    const root = realProject(NEWER);
    const start = git(root, 'rev-parse', 'HEAD');
    const before = await listed(root);
    const { id } = before.find(({ status, type }) => status === 'open' && type === 'todo')!;
    await tasuki(
      root,
      'exec',
      'run',
      '--register',
      id,
      '--worktree',
      ...worktreeFlags(),
      ...fakeAgentFlags(root),
    );

    expect(await listed(root)).toEqual(
      before.map((item) => (item.id === id ? { ...item, status: 'review' } : item)),
    );
    expect(git(root, 'diff', '--numstat', start, 'HEAD', '--', '*/pjr-index.md')).toMatch(/^1\t1\t/);
    expect(checkRecords(root, start)).toMatchObject({
      'exec-plan-frontmatter': 1,
      'exec-result-frontmatter': 1,
    });
    const plan = git(root, 'diff', start, 'HEAD', '--', '*-plan.md');
    expect(plan.match(/_(?!TODO_|MISSING_|ASSUMPTION_)[A-Z][A-Z_]+_/g)).toBeNull();
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  test('both real jobs run, and their records pass the schemas', async () => {
    const root = realProject(NEWER);
    const start = git(root, 'rev-parse', 'HEAD');
    await tasuki(root, 'exec', 'run', '--job', 'job-translate-updated-docs', ...fakeAgentFlags(root));
    const weekly = [
      'exec',
      'run',
      '--job',
      'job-weekly-report',
      '--input',
      'period=2026-W32',
      ...fakeAgentFlags(root),
    ];
    expect(await tasuki(root, ...weekly)).toMatch(/^Job Run complete: JBR-weekly-report-\w{12}\n$/);
    expect(await tasuki(root, ...weekly)).toMatch(/^Job Run already complete: \S+ \(succeeded\)\n$/);

    const folder = join(root, HOME, 'execution/jobs/runs');
    expect(readdirSync(folder).map((name) => schemaFaults('job-run', join(folder, name)))).toEqual([[], []]);
    git(root, 'add', '--all');
    git(root, 'commit', '--quiet', '--message', 'Keep the records');
    expect(checkRecords(root, start)).toMatchObject({
      'exec-plan-frontmatter': 2,
      'exec-result-frontmatter': 2,
    });
  });

  test('an item and its events pass the schemas after each move', async () => {
    const project = await specDojoItems();
    const start = git(project.root, 'rev-parse', 'HEAD');
    const expectValid = () =>
      expect([
        ...schemaFaults('register-item-frontmatter', project.itemFile),
        ...schemaFaults('register-events', join(project.register.format.dir, 'events/pjr-0001.yaml')),
      ]).toEqual([]);
    project.order('scribe', 'exit 1');
    await project.run(PIPELINE);
    expectValid();
    project.order('scribe', '');
    await project.run({ worktree: true, resume: true });
    expect(Object.values(checkRecords(project.root, start))).toEqual([1, 1, 1, 1]);

    for (const move of [
      ['close', '--conclusion', 'no'],
      ['reopen'],
      ['reject', '--reason', '2026-01-01'],
      ['reopen'],
      ['defer'],
    ]) {
      const { code } = await runCli(['register', ...move, '--id', ID], {
        cwd: project.root,
        env: cleanEnvironment(),
      });
      expect(code).toBe(0);
      expectValid();
    }
  });
});
