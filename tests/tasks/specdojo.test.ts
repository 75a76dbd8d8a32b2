import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, runCli, specDojoProject, writeFiles, type SpecDojoSample } from '@tasuki/test-kit';
import { expect, test } from 'vitest';

function shop(sample?: SpecDojoSample, variables?: Record<string, string>) {
  const root = specDojoProject(sample);
  const env = cleanEnvironment(variables);
  return { root, tasuki: (line: string) => runCli(line.split(' '), { cwd: root, env }) };
}

test('refusals are bare lines on stdout, and an agent’s exit code is passed on', async () => {
  const { tasuki } = shop({ agent: 'exit 7' });
  expect(await tasuki('exec run --auto --join')).toMatchObject({
    code: 1,
    stdout: '--join requires --register (or --register-filter) in worktree mode.\n',
  });
  expect(await tasuki('exec resume --task T-WEB-faq-010')).toMatchObject({
    code: 1,
    stdout: '[resume] T-WEB-faq-010 is not resumable (state: todo) — nothing to resume.\n',
  });
  expect(await tasuki('exec run --task T-WEB-faq-010')).toMatchObject({
    code: 7,
    stdout: 'run failed: T-WEB-faq-010 (exit 7)\n',
  });
});

test('a busy project is reported, skipped with 75 for a routine, and shown by exec slots', async () => {
  const { root, tasuki } = shop({}, { SPECDOJO_ROUTINE_EXEC: '1' });
  const owner = { actor: 'kim', pid: process.pid, token: 't', acquired_at_utc: '2026-01-05T00:00:00Z' };
  writeFiles(root, { 'execution/exec/.locks/exec-run.lock/owner.json': JSON.stringify(owner) });

  expect(await tasuki('exec run --auto')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^Exec run is busy for this project\.\nLock: .*\nOwner: kim/),
  });
  expect(await tasuki('exec cycle --if-busy skip')).toMatchObject({
    code: 75,
    stdout: '[cycle] skipped: exec busy\n',
  });
  expect((await tasuki('exec slots')).stdout.split('\n')).toEqual([
    'max concurrent runs: 4',
    'exec run (primary): 1/1',
    `  kim (pid ${process.pid}, since 2026-01-05T00:00:00Z, exclusive)`,
    'exec run (--join): 0/3',
    'register lifecycle: 0/1',
    '',
  ]);
});

test('a cycle builds what is missing, leaves a limited task for later, and the next cycle resumes it', async () => {
  const { root, tasuki } = shop({
    agent:
      '[ -e "$HOME/reset" ] || { touch "$HOME/reset"; echo "too many requests, retry-after: 0" >&2; exit 1; }',
    execDefaults: { rate_limit_detection: { stderr_patterns: ['too many requests'] } },
  });
  rmSync(join(root, 'schedule/sch-track-web.yaml'));
  expect((await tasuki('exec cycle --dry-run')).code).toBe(0);
  expect(existsSync(join(root, 'schedule/sch-track-web.yaml'))).toBe(false);

  const first = await tasuki('exec cycle');
  expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining('T-WEB-faq-010: deferred') });
  expect(first.stdout).toContain(
    '[cycle] step 3/5: rebuild stale schedule track sch-strategy-web.yaml (missing)\n',
  );
  expect(first.stdout).toMatch(
    /\[cycle\] summary: resume=success, index=success, schedule=success, refresh=success, auto=success\n$/,
  );

  const second = await tasuki('exec cycle');
  expect(second.stdout).toMatch(
    /T-WEB-faq-010: done[^]*\[run\] no ready tasks — exit\n.*index=success, refresh=success/,
  );
  expect(
    JSON.parse(readFileSync(join(root, 'execution/generated/state.json'), 'utf8')).tasks['T-WEB-faq-010']
      .state,
  ).toBe('done');
});

test('a cycle ends at a schedule that is not valid, and names the line', async () => {
  const { tasuki } = shop({
    files: { 'schedule/sch-milestones.yaml': 'milestones:\n  - { id: M-1, name: x, depends_on: [gone] }\n' },
  });
  const { code, stdout, stderr } = await tasuki('exec cycle');
  expect(code).toBe(1);
  expect(stdout).toMatch(/summary: resume=failure, index=success, refresh=failure\(validate\)\n$/);
  expect(stderr).toContain('schedule/sch-milestones.yaml:2:');
});

test('a one-off task is held to the project’s protection, and stays out of its events', async () => {
  const command =
    'echo x >>notes.md; [ -e "$HOME/told" ] && rm -f .specdojo/new || { touch "$HOME/told"; echo x >.specdojo/new; }';
  const { root, tasuki } = shop({
    files: { '.tasuki/config.yaml': JSON.stringify({ agents: { bot: { command } }, repairs: 0 }) },
  });
  const [outcome] = JSON.parse((await tasuki('task Note --json')).stdout).outcomes;
  expect(outcome).toMatchObject({ status: 'blocked', cause: 'protected' });
  expect((await tasuki(`exec resume --task ${outcome.taskId}`)).code).toBe(0);
  expect(['notes.md', 'execution'].map((path) => existsSync(join(root, path)))).toEqual([true, false]);
});
