import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, git, runCli, specDojoProject, tempFolder } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { checkRecords, hasSharedData, SHARED, tasuki } from './shared-data.ts';

function madeProject(...args: string[]): string {
  const root = join(tempFolder(), 'project');
  execFileSync(process.execPath, [join(SHARED, 'tools', 'make-specdojo-project.mjs'), root, ...args], {
    env: cleanEnvironment(),
  });
  return root;
}

describe.skipIf(!hasSharedData)('generated projects', { timeout: 180_000 }, () => {
  test.for(['', '--chain', '--chain --same-file'])(
    'three tasks land, with the options "%s"',
    async (options) => {
      const root = madeProject('3', ...options.split(' ').filter(Boolean));
      const start = git(root, 'rev-parse', 'HEAD');
      await tasuki(root, 'exec', 'run', '--auto', '--loop', '--parallel', '3');

      expect(git(root, 'log', '--first-parent', '--format=%s', `${start}..`).split('\n').toSorted()).toEqual(
        [1, 2, 3].map((n) => `exec(T-BENCH-doc00${n}-010): Write doc00${n}`),
      );
      const last = options.includes('--same-file') ? 'shared' : 'doc003';
      expect(readFileSync(join(root, 'out', `${last}.md`), 'utf8')).toContain('T-BENCH-doc003-010');
      expect(git(root, 'status', '--porcelain')).toBe('');
      expect(git(root, 'branch', '--format=%(refname:short)')).toBe('main');
      expect(checkRecords(root, start)).toMatchObject({
        'exec-plan-frontmatter': 3,
        'exec-result-frontmatter': 3,
      });
    },
  );

  test('of two tasks that edit one line at once, the second is blocked and names the file', async () => {
    const root = madeProject('2', '--same-file');
    const env = cleanEnvironment({ FAKE_SLEEP: '3' });
    const { code, stdout } = await runCli(['exec', 'run', '--auto', '--parallel', '2', '--json'], {
      cwd: root,
      env,
    });
    expect(code).toBe(1);
    // The second may be blocked before the first has been cleaned up.
    expect(JSON.parse(stdout).outcomes.toSorted((a, b) => b.status.localeCompare(a.status))).toMatchObject([
      { status: 'done' },
      { status: 'blocked', reason: expect.stringContaining('out/shared.md') },
    ]);
  });

  test.for(['edit', 'review'])('a pipeline’s records pass the schemas in %s mode', async (mode) => {
    const stages = [{ stage_role: 'executor' }, { stage_role: 'reporter' }];
    const root = specDojoProject({ phase: { mode, agent_pipeline: { stages } } });
    const start = git(root, 'rev-parse', 'HEAD');
    await tasuki(root, 'exec', 'run', '--auto');
    expect(Object.values(checkRecords(root, start))).toEqual([1, 1, 1, 1]);
  });
});
